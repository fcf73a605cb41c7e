// Checks of the order between GL's commands and OpenCL's. `past` is what the command that is checked comes after.
#pragma once

#include <string_view>

#include "check/gl_tracker.hpp"

namespace clgl::checks {

// For an acquire. `current` is the calling thread's GL context, or null.
std::optional<Finding> check_gl_finished(const TrackedObject& object, const Past& past, const GlContext* current);

// For a GL command. `verb` is what it does, such as "samples".
std::optional<Finding> check_gl_use(const TrackedObject& object, const GlContext& context, std::string_view call,
                                    std::string_view verb);

// For an OpenCL command that must come after `earlier`, since both touch the object.
std::optional<Finding> check_comes_after(const TrackedObject& object, std::string_view call, const Past& past,
                                         const Mark& earlier);

}  // namespace clgl::checks
