#pragma once

#include "results/benchmark.hpp"

namespace clgl::bench {

// A result with no timings yet, whose series and size are read from its name. This is for the files of release 1 and of
// other programs, which have no fields for them.
Result result_named(const std::string& name);

}  // namespace clgl::bench
