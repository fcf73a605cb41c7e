#include <CL/cl_gl.h>

#include <utility>

#include "layer/refusal.hpp"
#include "reference/gl/window_system.hpp"

// Last, because their macros take common words.
#include <GL/glcorearb.h>
#include <GL/wglext.h>
#include <windows.h>

namespace clgl::reference {
namespace {

template <class Function>
Function wgl_function(const char* name) {
  // GL 1.1's functions are the library's own exports, and only the later ones come from the driver.
  const PROC exported = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
  return reinterpret_cast<Function>(reinterpret_cast<void*>(exported ? exported : wglGetProcAddress(name)));
}

bool is_device_context_for_gl(std::intptr_t handle) { return GetPixelFormat(reinterpret_cast<HDC>(handle)) != 0; }

// WGL has no context without a surface. The window is the driver's own, so that the application may destroy its.
class WglContext : public PrivateContext {
 public:
  explicit WglContext(HDC like)
      : window_(CreateWindowA("STATIC", "clgl reference", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr)),
        device_(GetDC(window_)) {
    PIXELFORMATDESCRIPTOR description{};
    const int format = GetPixelFormat(like);
    DescribePixelFormat(like, format, sizeof description, &description);
    SetPixelFormat(device_, format, &description);
    adopt(wglCreateContext(device_));  // Only a current context can give the function that makes a newer one.
  }

  ~WglContext() override {
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(context_);
    ReleaseDC(window_, device_);
    DestroyWindow(window_);
  }

  // The members of a share group must agree on the reset strategy.
  bool join(HGLRC shared) {
    const auto create = wgl_function<PFNWGLCREATECONTEXTATTRIBSARBPROC>("wglCreateContextAttribsARB");
    if (!create) refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, "WGL gives no GL 3.2 context on CL_WGL_HDC_KHR");
    for (int reset : {0, WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB}) {  // 0 ends the list early.
      for (int profile : {WGL_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB}) {
        // clang-format off
        const int attributes[] = {WGL_CONTEXT_MAJOR_VERSION_ARB, 3, WGL_CONTEXT_MINOR_VERSION_ARB, 2,
                                  WGL_CONTEXT_PROFILE_MASK_ARB, profile, reset, WGL_LOSE_CONTEXT_ON_RESET_ARB, 0};
        // clang-format on
        if (HGLRC context = create(device_, shared, attributes)) return adopt(context);
      }
    }
    return false;
  }

  Function function(const char* name) const override { return wgl_function<Function>(name); }
  bool display_is_open() const override { return true; }
  bool caller_has_context() const override { return wglGetCurrentContext() != nullptr; }

 private:
  bool adopt(HGLRC context) {
    const bool current = wglMakeCurrent(device_, context);
    wglDeleteContext(std::exchange(context_, context));
    return current;
  }

  HWND window_;
  HDC device_;
  HGLRC context_ = nullptr;
};

}  // namespace

// Windows looks a handle up before it uses it, so any value can be tried.
std::unique_ptr<PrivateContext> make_wgl_context(const GlHandles& handles) {
  require_live_handle(CL_WGL_HDC_KHR, "device context with a pixel format", handles.display, is_device_context_for_gl);
  auto context = std::make_unique<WglContext>(reinterpret_cast<HDC>(handles.display));
  // WGL has no query of a context, so joining is the test.
  require_live_handle(CL_GL_CONTEXT_KHR, "WGL context", handles.context,
                      [&](std::intptr_t handle) { return context->join(reinterpret_cast<HGLRC>(handle)); });
  return context;
}

}  // namespace clgl::reference
