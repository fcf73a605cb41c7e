#include "reference/gl/window_system.hpp"

#include <CL/cl_gl.h>
#include <fmt/format.h>

#include "layer/refusal.hpp"
#include "reference/gl/peek.hpp"

namespace clgl::reference {
namespace {

#ifdef _WIN32
constexpr bool handles_are_wide = false;  // They are indices and not pointers.
#else
constexpr bool handles_are_wide = sizeof(void*) > 4;
#endif

bool looks_truncated(std::intptr_t handle) {
  const auto wide = static_cast<std::int64_t>(handle);
  return handles_are_wide && wide >= INT32_MIN && wide <= UINT32_MAX;
}

}  // namespace

std::unique_ptr<PrivateContext> make_private_context(const GlHandles& handles) {
#if defined(_WIN32)
  if (handles.display_property == CL_WGL_HDC_KHR) return make_wgl_context(handles);
#elif defined(__linux__)
  if (handles.display_property == CL_GLX_DISPLAY_KHR) return make_glx_context(handles);
  if (handles.display_property == CL_EGL_DISPLAY_KHR) return make_egl_context(handles);
#endif
  refuse(CL_INVALID_OPERATION,
         fmt::format("property {:#x} names a window system that this system lacks", handles.display_property));
}

void require_live_handle(std::string_view property, std::string_view kind, std::intptr_t handle,
                         const std::function<bool(std::intptr_t)>& is_live) {
  if (handle && is_live(handle)) return;
  std::string mistake = fmt::format("is not a live {}", kind);
  if (const auto target = peek<std::intptr_t>(handle); target && *target && is_live(*target)) {
    mistake = fmt::format("is the address of a pointer to the {}; pass the pointer itself", kind);
  } else if (handle && looks_truncated(handle)) {
    mistake += "; it looks like a handle truncated to 32 bits";
  }
  refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR,
         fmt::format("{} ({:#x}) {}", property, static_cast<std::uintptr_t>(handle), mistake));
}

}  // namespace clgl::reference
