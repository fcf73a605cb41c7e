#pragma once

#include "results/run.hpp"

namespace clgl {

// What the terminal shows after a run: a screen or two, however many tests failed. `program` is how the user calls
// clgl, and the folder is the one that the commands in it will name.
std::string summary(const Run& run, const fs::path& device_folder, std::string_view program);

}  // namespace clgl
