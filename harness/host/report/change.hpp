#pragma once

#include "results/run.hpp"

namespace clgl {

// What became of a test between two runs. Outcomes are compared, so a quirk table excuses nothing but a listed flake.
enum class Change {
  regression,
  new_failure,
  new_skip,
  missing,
  fix,
  other_failure,
  listed_flake,
  observation,
  newly_run
};
constexpr std::array<std::string_view, 9> names_of(Change) {
  return {"regression",    "new_failure",  "new_skip",    "missing",  "fix",
          "other_failure", "listed_flake", "observation", "newly_run"};
}

// A test in one run.
struct TestInRun {
  const Run& run;
  const TestResult* result;  // null where the run does not have the test
};

std::optional<Change> change_between(TestInRun before, TestInRun after);

// "pass", "skip: needs CL 2.0", or each cause of a failure.
std::string outcome_in_words(const TestResult* result);

}  // namespace clgl
