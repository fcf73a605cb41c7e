#pragma once

#include <map>
#include <mutex>
#include <set>

#include "catalogue/json.hpp"
#include "results/run.hpp"

namespace clgl::runner {

inline constexpr std::string_view journal_file_name = "journal.jsonl";

// What the journal of an earlier attempt at a run says.
struct EarlierAttempt {
  std::map<std::string, std::vector<TestResult>> ended;  // one for each repetition
  std::map<std::string, TestResult> settled;
  // Those that were running when the runner or the machine died.
  std::multiset<std::string> cut_short;
};

// Empty if there is no journal. Throws a UserError that names the difference if it is of another setup or selection.
EarlierAttempt read_journal(const fs::path& file, const Run& run);

// A line for each test that begins and each that ends, so that a run can go on after any death.
class Journal {
 public:
  // With `resume` an existing journal is read and continued.
  Journal(const fs::path& file, const Run& run, bool resume);

  const EarlierAttempt& earlier() const { return earlier_; }

  // Returns once the name is on the disk.
  void began(const std::string& test);
  // One repetition, or a worker's death.
  void ended(const TestResult& result);
  // The whole result of a test that is not to run again.
  void settled(const TestResult& result);
  // The runner is ending the running tests itself, so they are not to blame.
  void stopped();

 private:
  void append(const char* kind, const Json& content);

  EarlierAttempt earlier_;
  std::mutex appending_;  // not each system keeps two appends apart
  AppendFile file_;
};

}  // namespace clgl::runner
