#include "reference/gl/egl.hpp"

#include <CL/cl_gl.h>
#include <EGL/eglext.h>

#include "layer/refusal.hpp"
#include "reference/gl/window_system.hpp"

namespace clgl::reference {

// GLES can neither read a texture back nor, before 3.1, tell its size. So the context is a desktop one even beside a
// GLES context, which Mesa allows. The members of a share group must agree on the reset strategy.
EGLContext create_egl_context(EGLDisplay display, EGLContext shared) {
  eglBindAPI(EGL_OPENGL_API);
  for (EGLint reset : {EGL_NO_RESET_NOTIFICATION, EGL_LOSE_CONTEXT_ON_RESET}) {
    for (EGLint profile : {EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT}) {
      // clang-format off
      const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                                   EGL_CONTEXT_OPENGL_PROFILE_MASK, profile,
                                   EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, reset, EGL_NONE};
      // clang-format on
      if (EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes)) return context;
    }
  }
  return EGL_NO_CONTEXT;
}

namespace {

class EglContext : public PrivateContext {
 public:
  EglContext(EGLDisplay display, EGLContext shared)
      : display_(display), context_(create_egl_context(display, shared)) {}

  ~EglContext() override {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglReleaseThread();
  }

  bool make_current() { return context_ && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_); }

  Function function(const char* name) const override { return eglGetProcAddress(name); }
  // A context that is current outlives eglTerminate.
  bool display_is_open() const override { return true; }
  bool caller_has_context() const override { return eglGetCurrentContext() != EGL_NO_CONTEXT; }

 private:
  EGLDisplay display_;
  EGLContext context_;
};

}  // namespace

// EGL looks a handle up before it uses it, so any value can be tried.
std::unique_ptr<PrivateContext> make_egl_context(const GlHandles& handles) {
  require_live_handle(CL_EGL_DISPLAY_KHR, "EGL display", handles.display, [](std::intptr_t handle) {
    return eglQueryString(reinterpret_cast<EGLDisplay>(handle), EGL_VENDOR) != nullptr;
  });
  auto* const display = reinterpret_cast<EGLDisplay>(handles.display);
  require_live_handle(CL_GL_CONTEXT_KHR, "EGL context of this display", handles.context, [&](std::intptr_t handle) {
    EGLint api = 0;
    return eglQueryContext(display, reinterpret_cast<EGLContext>(handle), EGL_CONTEXT_CLIENT_TYPE, &api) == EGL_TRUE;
  });
  auto context = std::make_unique<EglContext>(display, reinterpret_cast<EGLContext>(handles.context));
  if (!context->make_current()) {
    refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, "EGL gives no desktop GL 3.2 context in this share group");
  }
  return context;
}

}  // namespace clgl::reference
