// Usage: clgl exec -- clgl-reference-tests|clgl-watch-tests glx|egl|gles [GoogleTest's options]
#include "session.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

#include <cstdio>

namespace {

using clgl::reference::tests::current_gl;

constexpr int skipped = 77;

cl_context_properties as_property(const void* handle) { return reinterpret_cast<cl_context_properties>(handle); }

bool make_first_context() {
  current_gl.context = current_gl.make_context(0);
  return current_gl.context != 0 && current_gl.make_current(current_gl.context);
}

bool open_glx() {
  Display* display = XOpenDisplay(nullptr);
  if (!display) return false;
  int count = 0;
  GLXFBConfig* configs = glXChooseFBConfig(display, DefaultScreen(display), nullptr, &count);
  if (count == 0) return false;
  const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
      glXGetProcAddressARB(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
  current_gl = {0, CL_GLX_DISPLAY_KHR, as_property(display), false, as_property(XOpenDisplay(nullptr))};
  current_gl.make_context = [=, config = configs[0]](cl_context_properties shares_with) {
    const int attributes[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3, None};
    return as_property(create(display, config, reinterpret_cast<GLXContext>(shares_with), True, attributes));
  };
  XFree(configs);
  current_gl.make_current = [=](cl_context_properties context) {
    return glXMakeContextCurrent(display, None, None, reinterpret_cast<GLXContext>(context));
  };
  current_gl.destroy_context = [=](cl_context_properties context) {
    glXDestroyContext(display, reinterpret_cast<GLXContext>(context));
  };
  current_gl.close_display = [=] {
    current_gl.make_current(0);
    current_gl.destroy_context(current_gl.context);
    XCloseDisplay(display);
  };
  return make_first_context();
}

bool open_egl(bool es) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (!eglInitialize(display, nullptr, nullptr)) return false;
  eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  current_gl = {0, CL_EGL_DISPLAY_KHR, as_property(display), es};
  current_gl.make_context = [=](cl_context_properties shares_with) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3, EGL_NONE};
    return as_property(
        eglCreateContext(display, EGL_NO_CONFIG_KHR, reinterpret_cast<EGLContext>(shares_with), attributes));
  };
  current_gl.make_current = [=](cl_context_properties context) {
    return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, reinterpret_cast<EGLContext>(context));
  };
  current_gl.destroy_context = [=](cl_context_properties context) {
    eglDestroyContext(display, reinterpret_cast<EGLContext>(context));
  };
  return make_first_context();
}

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  const std::string winsys = count == 2 ? arguments[1] : "";
  if (winsys != "glx" && winsys != "egl" && winsys != "gles") {
    std::fputs("Name one window system: glx, egl or gles.\n", stderr);
    return 2;
  }
  // Oclgrind's compiler crashes if it is loaded after llvmpipe's, which is another release of LLVM.
  cl_uint platforms = 0;
  clGetPlatformIDs(0, nullptr, &platforms);
  if (!(winsys == "glx" ? open_glx() : open_egl(winsys == "gles"))) {
    std::puts(winsys == "glx" ? "Skipped: no X display with GLX." : "Skipped: no surfaceless EGL display.");
    return skipped;
  }
  return RUN_ALL_TESTS();
}
