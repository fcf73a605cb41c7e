#pragma once

#include <map>
#include <mutex>
#include <set>

#include "catalogue/json.hpp"
#include "results/run.hpp"

namespace clgl::runner {

// What the journal of an earlier attempt at a run says.
struct EarlierAttempt {
  std::map<std::string, TestResult> results;
  // Those that were running when the runner or the machine died.
  std::set<std::string> cut_short;
};

// A line for each test that begins and each that ends, so that a run can go on after any death.
class Journal {
 public:
  // With `resume` an existing journal is read and continued. It must be of the same device and selection.
  Journal(const fs::path& file, const Run& run, bool resume);

  const EarlierAttempt& earlier() const { return earlier_; }

  // Returns once the name is on the disk.
  void began(const std::string& test);
  void ended(const TestResult& result);
  // The runner is ending the running tests itself, so they are not to blame.
  void stopped();

 private:
  void append(const char* kind, const Json& content);

  EarlierAttempt earlier_;
  std::mutex appending_;  // not each system keeps two appends apart
  AppendFile file_;
};

}  // namespace clgl::runner
