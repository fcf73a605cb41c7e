#pragma once

#include "results/run.hpp"

namespace clgl::runner {

// Adds one more run of a test to `total`, which is empty at first. Both must have been judged, and `total` must be
// judged again afterwards. A repetition's failures are kept unless earlier ones say the same.
void add_repetition(TestResult& total, TestResult repetition);

}  // namespace clgl::runner
