#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

// What became of a test between two runs. Outcomes are compared, so the quirk tables of either run do not count,
// except that a listed flake is no regression.
enum class Change { regression, new_skip, missing, fix, other_failure, listed_flake, observation, newly_run };

// Either result is null where its run does not have the test.
std::optional<Change> change_between(const TestResult* old_result, const TestResult* new_result);

struct Comparison {
  std::string text;
  bool got_worse = false;  // a regression, a new skip, or tests that an incomplete new run lacks
};

// Two runs are compared as old and new. So are two paths with several devices each, device by device. Otherwise the
// text shows where the runs differ, and nothing counts as worse. At most `most_names` tests are named for each kind of
// difference. Throws a UserError if there is nothing to compare.
Comparison compare_runs(std::span<const Run> runs, std::size_t most_names);

}  // namespace clgl
