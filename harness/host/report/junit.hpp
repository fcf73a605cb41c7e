#pragma once

#include "results/run.hpp"

namespace clgl {

// In the form that GitLab and Jenkins read. A test fails there exactly if it makes the run red.
void write_junit(const Run& run, const fs::path& file);

}  // namespace clgl
