// Usage: clgl exec -- clgl-reference-tests glx|egl|gles [GoogleTest's options]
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

bool open_glx() {
  Display* display = XOpenDisplay(nullptr);
  if (!display) return false;
  int count = 0;
  GLXFBConfig* configs = glXChooseFBConfig(display, DefaultScreen(display), nullptr, &count);
  if (count == 0) return false;
  const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
      glXGetProcAddressARB(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
  const int attributes[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3, None};
  GLXContext context = create(display, configs[0], nullptr, True, attributes);
  XFree(configs);
  current_gl = {as_property(context), CL_GLX_DISPLAY_KHR, as_property(display), false,
                as_property(XOpenDisplay(nullptr))};
  current_gl.close_display = [=] {
    glXMakeContextCurrent(display, None, None, nullptr);
    glXDestroyContext(display, context);
    XCloseDisplay(display);
  };
  return glXMakeContextCurrent(display, None, None, context);
}

bool open_egl(bool es) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (!eglInitialize(display, nullptr, nullptr)) return false;
  eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  current_gl = {as_property(context), CL_EGL_DISPLAY_KHR, as_property(display), es};
  return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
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
