// Where in the program a call was made.
#pragma once

#include "check/finding.hpp"

namespace clgl::watch {

// Quick enough for each frame of the program.
checks::Place this_native_place();
// With the frames of a Python script. It may wait for the interpreter, so no lock may be held.
checks::Place this_place();

// Without the frames of the layer and the ICD loader.
std::vector<std::string> frames_in_words(const checks::Place& place);

// Whether the call in progress comes from the reference driver or a planted fault, on a thread of their own.
bool is_called_by_another_layer();

}  // namespace clgl::watch
