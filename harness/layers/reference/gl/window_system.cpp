#include "reference/gl/window_system.hpp"

#include <CL/cl_gl.h>

#include "check/properties.hpp"
#include "reference/findings.hpp"

namespace clgl::reference {
namespace {

using ContextMaker = std::unique_ptr<PrivateContext> (*)(const GlHandles&);

ContextMaker context_maker([[maybe_unused]] cl_context_properties display_property) {
#if defined(_WIN32)
  if (display_property == CL_WGL_HDC_KHR) return make_wgl_context;
#elif defined(__linux__)
  if (display_property == CL_GLX_DISPLAY_KHR) return make_glx_context;
  if (display_property == CL_EGL_DISPLAY_KHR) return make_egl_context;
#endif
  return nullptr;
}

}  // namespace

std::unique_ptr<PrivateContext> make_private_context(const GlHandles& handles) {
  const ContextMaker make = context_maker(handles.display_property);
  refuse_if(checks::check_window_system_exists({handles.display_property, handles.display}, make != nullptr),
            CL_INVALID_OPERATION);
  return make ? make(handles) : nullptr;
}

void require_live_handle(cl_context_properties property, std::string_view kind, std::intptr_t handle,
                         const std::function<bool(std::intptr_t)>& is_live) {
  refuse_if(checks::check_handle({property, handle}, kind, is_live), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

}  // namespace clgl::reference
