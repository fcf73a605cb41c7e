#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

// Each run's device id, followed by as much as it takes to tell the runs apart.
std::vector<std::string> run_titles(std::span<const Run> runs);

// For where there is little room: "NVIDIA H200 580.178.04", "PoCL 7.1", and as much more as tells the runs apart.
std::vector<std::string> short_titles(std::span<const Run> runs);

// What a link may call the run, whichever others are beside it: "pocl-3-1", then that with the device's id, and then
// with the time of the run too.
std::vector<std::string> link_names(const Run& run);

}  // namespace clgl
