#pragma once

#include "runner/worker.hpp"

// What there is to run. A worker answers, and loads no driver to do so.
namespace clgl::runner {

Catalogue list_tests(std::span<const Winsys> window_systems = native_winsys);
bench::Specs list_benchmarks(std::span<const Winsys> window_systems, const protocol::Effort& effort);

}  // namespace clgl::runner
