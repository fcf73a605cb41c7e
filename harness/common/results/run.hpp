#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "catalogue/device.hpp"
#include "catalogue/test_name.hpp"
#include "results/calls.hpp"
#include "results/failure.hpp"
#include "results/picture.hpp"
#include "results/quirk_choice.hpp"
#include "results/selection.hpp"

namespace clgl {

// What the quirk tables make of it.
enum class Verdict { ok, known, unexpected, fixed, flaky };
constexpr std::array<std::string_view, 5> names_of(Verdict) { return {"ok", "known", "unexpected", "fixed", "flaky"}; }

// The quirk entry behind a verdict.
struct QuirkNote {
  std::string reason;
  std::string link;
  std::string location;  // the table's file name and the entry's line
  std::string base_gap;
};

// How a test fared under --repeat.
struct Repetitions {
  int runs = 0;
  int passed = 0;
  int failed = 0;
};

struct TestResult {
  std::string name;
  TestParts parts;
  std::string suite;
  std::optional<Winsys> winsys;
  std::optional<RouteName> route;
  std::vector<std::string> requirements;
  double seconds = 0;
  Outcome outcome = Outcome::skip;
  std::string message;            // the reason for a skip, what was observed, or the first few failures
  std::vector<Failure> failures;  // at least one if the outcome is a failure
  std::string details;            // source lines, a backtrace, what the worker printed
  std::optional<Outcome> alone;   // the outcome when an unexpected failure was run again by itself
  std::optional<Repetitions> repetitions;
  CallList calls;  // of that run, if it had the same outcome
  std::vector<Picture> pictures;
  Verdict verdict = Verdict::ok;
  std::optional<QuirkNote> quirk;
  std::string hint;  // for example, that an entry would match but for its version range

  // Also sets the outcome and the message. Of a long row of failures, only those with a new cause are kept.
  void add_failure(Failure failure);
  // The one to show first: one that no quirk entry explains, or else the one that decided the outcome.
  const Failure& main_failure() const;

  RouteName route_or_default() const { return route.value_or(RouteName::gl_sharing); }
  bool differed_alone() const { return alone && alone != outcome; }
  bool passed_and_failed() const { return repetitions && repetitions->passed > 0 && repetitions->failed > 0; }

  // Whether it makes the exit status 1.
  bool is_red() const {
    return verdict == Verdict::unexpected || verdict == Verdict::fixed || (verdict == Verdict::flaky && !quirk);
  }
};

// One device's results, with all of its window systems.
struct Run {
  Device device;
  std::string os;
  std::string label;
  std::string fault;      // the fault planted in the reference driver, if any
  std::string gl_device;  // the value of --gl-device, if any
  std::string clgl_version;
  std::string started;  // UTC, ISO 8601
  double seconds = 0;
  Selection selection;
  int repeat = 1;
  std::optional<double> timeout;    // the seconds of --timeout
  std::optional<std::size_t> jobs;  // decides which tests share a worker
  QuirkChoice quirks;
  bool complete = false;
  std::vector<std::string> notes;  // what concerns the whole run, such as why it stopped
  std::vector<TestResult> tests;
  bool is_merged = false;  // from several files; not stored
  fs::path source;         // the path that a reader was given; not stored
};

}  // namespace clgl
