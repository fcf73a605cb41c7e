/* Preloaded, it spoils GL in the way that BAD_GL says. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Function)(void);

enum { out_of_memory = 0x0505, context_profile_mask = 0x9126 };

static unsigned (*real_get_error)(void);
static void (*real_get_integers)(unsigned, int*);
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

static void get_integers_but_no_profile(unsigned name, int* values) {
  real_get_integers(name, values);
  if (name == context_profile_mask) *values = 0;
}

Function glXGetProcAddressARB(const char* name) {
  Function (*real)(const char*) = NULL;
  *(void**)&real = dlsym(RTLD_NEXT, "glXGetProcAddressARB");
  if (!is_asked("no-profile") || strcmp(name, "glGetIntegerv") != 0) return real(name);
  real_get_integers = (void (*)(unsigned, int*))real(name);
  return (Function)get_integers_but_no_profile;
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
