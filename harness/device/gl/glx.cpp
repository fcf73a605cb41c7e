#include "gl/glfw_context.hpp"
#include "gl/window_library.hpp"
#include "gl/window_system.hpp"

// Last, because X11 defines macros with common names.
#include <GL/glx.h>

namespace clgl::gl {
namespace {

WindowLibrary glx_library("libGLX.so.0", "libglx0 (Fedora: libglvnd-glx)");
const auto current_glx_context = glx_library.find<decltype(&glXGetCurrentContext)>("glXGetCurrentContext");
const auto current_glx_display = glx_library.find<decltype(&glXGetCurrentDisplay)>("glXGetCurrentDisplay");

std::unique_ptr<Context> make_glx_context(Profile profile) {
  glx_library.require();
  if (!environment_variable("DISPLAY")) throw ContextError("there is no X display: set DISPLAY, or use xvfb-run");
  return make_glfw_context(profile, [] { return cl::Properties().glx(current_glx_context(), current_glx_display()); });
}

// GLX cannot list devices. These are the two ways to ask for PRIME offload, to Mesa and to NVIDIA.
std::vector<GlDevice> prime_devices() {
  return {{"prime", {{"DRI_PRIME", "1"}}},
          {"prime-nvidia", {{"__NV_PRIME_RENDER_OFFLOAD", "1"}, {"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}}}};
}

}  // namespace

const WindowSystem glx{make_glx_context, prime_devices};

}  // namespace clgl::gl
