#pragma once

#include <span>

#include "bench/record.hpp"
#include "report/harm.hpp"

// Results of one device over several driver versions. All of it points into the runs that it was made from.
namespace clgl {

struct DriverRelease {
  std::string version;           // in the driver's words
  std::vector<const Run*> runs;  // which count as one: a cause is there if any of them has it
};

// A cause in one version.
struct CauseState {
  std::size_t failing = 0;   // tests
  bool is_clear = false;     // its tests passed. If none failed either, they did not run or failed in another way
  bool is_unlisted = false;  // a quirk table lacks one of the failures

  bool is_untold() const { return failing == 0 && !is_clear; }
};

struct CauseEvent {
  enum class Kind { came, went };
  Kind kind;
  std::size_t release;  // the first that shows the change
  bool is_exact;        // false if the release before it tells nothing, so that the change may be older
};

struct CauseHistory {
  std::string title;  // a quirk's reason if any version has one for these failures, and otherwise their cause
  Harm harm;
  bool is_flaky = false;           // then a version without it proves nothing, and it has no events
  std::vector<std::string> tests;  // all that it ever failed
  std::vector<CauseState> states;  // one for each release
  std::vector<CauseEvent> events;
};

struct History {
  std::string device;                   // its id in the newest release
  std::vector<DriverRelease> releases;  // at least two, the oldest first
  std::vector<CauseHistory> causes;     // those that came or went first, and then by harm
};

// One for each device that has runs of several driver versions on the same system, with the same planted fault or none.
std::vector<History> histories_of(std::span<const Run> runs);

// "came in 5.0, went in 7.1", "in every version".
std::string course_in_words(const History& history, const CauseHistory& cause);

struct BenchmarkLine {
  std::string name;
  std::vector<std::optional<double>> seconds;  // the median in each version in which it was measured

  // Its last time over its first.
  double ratio() const;
};

struct BenchmarkHistory {
  std::string device;
  std::vector<std::string> versions;  // at least two, the oldest first
  std::vector<BenchmarkLine> lines;   // of those measured in two versions or more, the largest change first
};

std::vector<BenchmarkHistory> histories_of(std::span<const bench::Record> records);

}  // namespace clgl
