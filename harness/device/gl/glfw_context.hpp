#pragma once

#include "gl/context.hpp"

namespace clgl::gl {

// Gives the sharing properties of the context that is current on this thread.
using CurrentProperties = cl::Properties (*)();

// The system's native kind of context (GLX, WGL or CGL), in a hidden window.
std::unique_ptr<Context> make_glfw_context(Profile profile, CurrentProperties current_properties);

}  // namespace clgl::gl
