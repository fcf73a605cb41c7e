#include "faults/application_gl.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <GL/glcorearb.h>

namespace clgl::reference {

void* loaded_gl_function(const char* name) {
#ifdef _WIN32
  return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA("opengl32.dll"), name));
#else
  void* library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD);
  return library ? reinterpret_cast<void* (*)(const char*)>(dlsym(library, "eglGetProcAddress"))(name) : nullptr;
#endif
}

int current_gl_integer(unsigned name) {
  static const auto get = reinterpret_cast<PFNGLGETINTEGERVPROC>(loaded_gl_function("glGetIntegerv"));
  GLint value = 0;
  if (get) get(name, &value);
  return value;
}

bool gl_context_is_current() { return current_gl_integer(GL_MAX_TEXTURE_SIZE) > 0; }

void* current_egl_context() {
  static const auto get = reinterpret_cast<void* (*)()>(loaded_gl_function("eglGetCurrentContext"));
  return get ? get() : nullptr;
}

}  // namespace clgl::reference
