/* Preloaded, it spoils GL on EGL in the way that BAD_GL says. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Function)(void);

enum { out_of_memory = 0x0505 };

static unsigned (*real_get_error)(void);
static int allocation_failed;

static int is_asked(const char* name) {
  const char* asked = getenv("BAD_GL");
  return asked != NULL && strcmp(asked, name) == 0;
}

static void fail_to_allocate(void) { allocation_failed = 1; }

static unsigned get_error(void) {
  if (!allocation_failed) return real_get_error();
  allocation_failed = 0;
  return out_of_memory;
}

Function eglGetProcAddress(const char* name) {
  Function (*real)(const char*) = NULL;
  *(void**)&real = dlsym(RTLD_NEXT, "eglGetProcAddress");
  if (is_asked("crashes") && strcmp(name, "glGetString") == 0) abort();
  if (!is_asked("no-memory-for-textures")) return real(name);
  if (strcmp(name, "glTexImage2D") == 0 || strcmp(name, "glTexStorage2D") == 0) return fail_to_allocate;
  if (strcmp(name, "glGetError") != 0) return real(name);
  real_get_error = (unsigned (*)(void))real(name);
  return (Function)get_error;
}
