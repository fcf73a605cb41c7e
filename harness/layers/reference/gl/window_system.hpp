// All that differs between GLX, EGL and WGL. A window system is one file, and one line in window_system.cpp.
#pragma once

#include <CL/cl.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

namespace clgl::reference {

// The application's GL context, as its property list names it. Either handle may be wild.
struct GlHandles {
  cl_context_properties display_property = 0;  // CL_GLX_DISPLAY_KHR, CL_EGL_DISPLAY_KHR, ...
  std::intptr_t display = 0;
  std::intptr_t context = 0;
};

// The driver's own desktop GL context, in the application's share group. It is current, with no surface, on the thread
// that makes it, and that thread must destroy it.
class PrivateContext {
 public:
  using Function = void (*)();

  PrivateContext() = default;
  PrivateContext(const PrivateContext&) = delete;
  PrivateContext& operator=(const PrivateContext&) = delete;
  virtual ~PrivateContext() = default;

  virtual Function function(const char* name) const = 0;
  // False once the application has closed the display, after which any GL call may crash.
  virtual bool display_is_open() const = 0;
  // For any thread: whether some context of this window system is current on it.
  virtual bool caller_has_context() const = 0;
};

// These throw a Refusal, after naming the mistake if there is one.
std::unique_ptr<PrivateContext> make_private_context(const GlHandles& handles);
std::unique_ptr<PrivateContext> make_glx_context(const GlHandles& handles);
std::unique_ptr<PrivateContext> make_egl_context(const GlHandles& handles);
std::unique_ptr<PrivateContext> make_wgl_context(const GlHandles& handles);

// Refuses a handle that is not live, and says what it seems to be instead. `is_live` must bear any value.
void require_live_handle(cl_context_properties property, std::string_view kind, std::intptr_t handle,
                         const std::function<bool(std::intptr_t)>& is_live);

}  // namespace clgl::reference
