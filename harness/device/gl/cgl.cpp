// Never built or run on macOS: see docs/platforms.md.
#define GL_SILENCE_DEPRECATION
#include <OpenGL/OpenGL.h>

#include "base/lists.hpp"
#include "cl/apple.hpp"
#include "cl/error.hpp"
#include "gl/glfw_context.hpp"
#include "gl/window_system.hpp"

namespace clgl::gl {
namespace {

std::unique_ptr<Context> make_cgl_context(Profile profile) {
  return make_glfw_context(profile,
                           [] { return cl::Properties().cgl_apple(CGLGetShareGroup(CGLGetCurrentContext())); });
}

// A share group can span several renderers, and a device shares only if it is one of the context's.
void require_virtual_screen(cl_context sharing, cl_device_id device) {
  const auto devices = cl::cgl_devices(sharing, CGLGetCurrentContext(), cl::VirtualScreens::supported);
  if (!contains(devices, device))
    throw cl::Error("pairing", CL_INVALID_OPERATION, "The device is none of the CGL context's virtual screens.");
}

}  // namespace

const WindowSystem cgl{.make_context = make_cgl_context, .require_paired = require_virtual_screen};

}  // namespace clgl::gl
