#pragma once

#include "results/failure.hpp"

// How the `message` of a quirk entry relates to a failure.
namespace clgl {

// Whether the failure's words hold the text, in any letter case. What the test expected does not count by itself:
// CL_INVALID_GL_OBJECT is not what "gave CL_OUT_OF_HOST_MEMORY, expected CL_INVALID_GL_OBJECT" is about.
bool says(const Failure& failure, std::string_view text);

// The `message` for a new entry.
std::string message_for(const Failure& failure);

}  // namespace clgl
