#pragma once

#include "base/files.hpp"

namespace clgl::trace {

// From now on each call of GL and OpenCL goes into a CallLog in the folder. Call it before the first of either. Until
// then nothing stands between a test and the drivers.
void record_calls(const fs::path& folder);

// Marks the place in the log, if there is one.
void note_failure();

}  // namespace clgl::trace
