#pragma once

#include "base/files.hpp"

namespace clgl::trace {

// From now on each call of GL and OpenCL goes into a CallLog in the folder. Call it before the first of either. Until
// then nothing stands between a test and the drivers.
void record_calls(const fs::path& folder);

// The same for a Recording, which has all that a C program needs to repeat the test.
void record_exactly(const fs::path& file);

// Marks the place in the log, and ends the recording.
void note_failure();

}  // namespace clgl::trace
