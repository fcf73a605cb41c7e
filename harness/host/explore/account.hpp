#pragma once

#include "explore/search.hpp"

// What an exploration leaves behind: a C program for each finding, explore.json, and a summary.
namespace clgl::explore {

struct Entry {
  Finding finding;
  std::optional<QuirkNote> quirk;
  fs::path program;     // empty if there is none
  std::string account;  // of the program: what was seen when it ran, or why there is none

  bool is_red() const { return !quirk && !finding.is_of_gl_alone(); }
};

class Account {
 public:
  // Removes what an earlier exploration left in the device's folder.
  Account(const runner::Subject& subject, Plan plan, fs::path folder);

  // Writes its C program. `control` is as a repro::Request takes it.
  void add(const Finding& finding, const QuirkTables& tables, const std::optional<runner::Subject>& control);
  // Writes explore.json, and gives the summary.
  std::string close(const Exploration& done) const;

  bool is_red() const;

 private:
  const runner::Subject& subject_;
  Plan plan_;
  fs::path folder_;
  std::vector<Entry> entries_;
};

}  // namespace clgl::explore
