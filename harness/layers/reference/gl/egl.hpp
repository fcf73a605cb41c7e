#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>

namespace clgl::reference {

// A desktop GL context of at least 3.2, or none. It leaves the calling thread bound to that API.
EGLContext create_egl_context(EGLDisplay display, EGLContext shared);

}  // namespace clgl::reference
