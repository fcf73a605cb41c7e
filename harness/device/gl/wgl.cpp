#include "gl/glfw_context.hpp"
#include "gl/window_system.hpp"

// Last, because it defines macros with common names.
#include <windows.h>

namespace clgl::gl {
namespace {

std::unique_ptr<Context> make_wgl_context(Profile profile) {
  return make_glfw_context(profile, [] { return cl::Properties().wgl(wglGetCurrentContext(), wglGetCurrentDC()); });
}

}  // namespace

// Windows chooses the GPU for each program, in its graphics settings, so there is no other device to try.
const WindowSystem wgl{make_wgl_context};

}  // namespace clgl::gl
