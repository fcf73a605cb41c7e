#pragma once

#include "base/error.hpp"
#include "bench/inputs.hpp"
#include "cli/compare_options.hpp"

// The part of `clgl compare` that takes benchmark files.
namespace clgl::cli {

ExitStatus compare_benchmarks(std::span<const bench::Input> inputs, const CompareOptions& options);

}  // namespace clgl::cli
