#pragma once

#include <span>

#include "report/digest.hpp"

namespace clgl {

// One test across several runs.
struct TestRow {
  const TestResult* first;  // for what the results have in common: name, suite and requirements
  Results results;          // one for each run; null where the run does not have the test
};

// In the order in which the runs first name them.
std::vector<TestRow> tests_side_by_side(std::span<const Run* const> runs);

std::vector<const Run*> pointers_to(std::span<const Run> runs);

}  // namespace clgl
