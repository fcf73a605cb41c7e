#pragma once

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "gl/window_library.hpp"

// EGL's functions, under their usual names. Call none unless egl_library is usable.
namespace clgl::gl {

inline WindowLibrary egl_library("libEGL.so.1", "libegl1 (Fedora: libglvnd-egl)");

#define CLGL_EGL_EXPORT(Type, name) inline const auto name = egl_library.find<Type>(#name)
CLGL_EGL_EXPORT(PFNEGLBINDAPIPROC, eglBindAPI);
CLGL_EGL_EXPORT(PFNEGLCHOOSECONFIGPROC, eglChooseConfig);
CLGL_EGL_EXPORT(PFNEGLCREATECONTEXTPROC, eglCreateContext);
CLGL_EGL_EXPORT(PFNEGLDESTROYCONTEXTPROC, eglDestroyContext);
CLGL_EGL_EXPORT(PFNEGLGETCURRENTCONTEXTPROC, eglGetCurrentContext);
CLGL_EGL_EXPORT(PFNEGLGETERRORPROC, eglGetError);
CLGL_EGL_EXPORT(PFNEGLGETPLATFORMDISPLAYPROC, eglGetPlatformDisplay);
CLGL_EGL_EXPORT(PFNEGLGETPROCADDRESSPROC, eglGetProcAddress);
CLGL_EGL_EXPORT(PFNEGLINITIALIZEPROC, eglInitialize);
CLGL_EGL_EXPORT(PFNEGLMAKECURRENTPROC, eglMakeCurrent);
CLGL_EGL_EXPORT(PFNEGLQUERYSTRINGPROC, eglQueryString);
#undef CLGL_EGL_EXPORT

}  // namespace clgl::gl
