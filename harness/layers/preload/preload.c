/* Puts a hook in front of each watched GL function, whether the program links it or looks it up. This library is in
 * every process of the program, so it needs only the C library, and leaves all thinking to the observer. */
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "findings/variables.hpp"
#include "preload/hooks.h"

typedef void* lookup_function(void* handle, const char* name);

static const struct clgl_observer* _Atomic observer;

/* glibc gave it a new version when it moved into libc; before that each processor had its own. */
static lookup_function* real_dlsym(void) {
  static const char* const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17",
                                         "GLIBC_2.27", "GLIBC_2.4",   "GLIBC_2.0"};
  static lookup_function* _Atomic found;
  for (size_t i = 0; !found && i < sizeof versions / sizeof *versions; ++i)
    found = dlvsym(RTLD_NEXT, "dlsym", versions[i]);
  return found;
}

/* A sanitizer calls dlsym to set up its strcmp and bsearch, so dlsym must do without them. */
static int compare_names(const char* a, const char* b) {
  while (*a && *a == *b) ++a, ++b;
  return (unsigned char)*a - (unsigned char)*b;
}

static const struct clgl_hook* hook_named(const char* name) {
  for (size_t low = 0, high = name ? clgl_hook_count : 0; low < high;) {
    const size_t middle = (low + high) / 2;
    const int order = compare_names(name, clgl_hooks[middle].name);
    if (order == 0) return &clgl_hooks[middle];
    if (order < 0) high = middle;
    if (order > 0) low = middle + 1;
  }
  return NULL;
}

/* RTLD_NEXT misses a library that came with a plug-in or a Python module, so those are searched one by one. */
static void* find_real_function(const char* name) {
  const struct clgl_hook* hook = hook_named(name);
  void* found = real_dlsym()(RTLD_NEXT, name);
  for (const struct link_map* library = _r_debug.r_map; !found && library; library = library->l_next) {
    void* handle = *library->l_name ? dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    found = handle ? real_dlsym()(handle, name) : NULL;
    if (hook && found == hook->way_in[0]) found = NULL;
    if (handle) dlclose(handle);
  }
  Dl_info home;
  if (found && dladdr(found, &home)) dlopen(home.dli_fname, RTLD_LAZY | RTLD_NOLOAD); /* It must outlive the plug-in. */
  return found;
}

void* clgl_linked_function(const char* name, void* _Atomic* cache) {
  if (!*cache) *cache = find_real_function(name);
  if (*cache) return *cache;
  fprintf(stderr, "clgl: the program calls %s, which none of its libraries has\n", name);
  _exit(127); /* as the dynamic linker would */
}

void* clgl_hook_for(const char* name, void* real) {
  const struct clgl_hook* hook = real ? hook_named(name) : NULL;
  if (!hook) return real;
  for (int way = 0; way < CLGL_WAYS_IN; ++way) {
    if (real == hook->way_in[way]) return real;
  }
  for (int way = 1; way < CLGL_WAYS_IN; ++way) {
    void* taken_by = NULL;
    if (atomic_compare_exchange_strong(&hook->real[way], &taken_by, real) || taken_by == real) return hook->way_in[way];
  }
  return real;
}

void clgl_load_observer(void) {
  Dl_info own;
  char folder[PATH_MAX];
  char* path = NULL;
  if (observer || !dladdr(&clgl_hook_count, &own) || !realpath(own.dli_fname, folder)) return;
  *strrchr(folder, '/') = '\0';
  if (asprintf(&path, "%s/clgl-check.so", folder) < 0) return;
  void* layer = dlopen(path, RTLD_NOW);
  free(path);
  __typeof__(clgl_observe_gl)* observe = layer ? real_dlsym()(layer, "clgl_observe_gl") : NULL;
  if (observe) {
    observer = observe(find_real_function);
  } else {
    fprintf(stderr, "clgl: GL's calls are not watched: %s\n", dlerror());
  }
}

const struct clgl_observer* clgl_enter(const char* call) {
  const struct clgl_observer* loaded = observer;
  return loaded && loaded->enters(call) ? loaded : NULL;
}

/* An ICD loader looks these up in each driver. */
static void note_if_a_loader_starts(const char* name) {
  if (compare_names(name, "clIcdGetPlatformIDsKHR") != 0 && compare_names(name, "clGetExtensionFunctionAddress") != 0)
    return;
  const char* folder = getenv(CLGL_CHECK_FOLDER);
  char* path = NULL;
  if (!folder || asprintf(&path, "%s/" CLGL_LOADER_STARTED "%d", folder, getpid()) < 0) return;
  const int mark = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (mark >= 0) close(mark);
  free(path);
}

static void* look_up_hooked(void* handle, const char* name) { return clgl_hook_for(name, real_dlsym()(handle, name)); }

static void* find_nothing(void* handle, const char* name) {
  (void)handle;
  real_dlsym()(RTLD_NEXT, name); /* for dlerror */
  return NULL;
}

__attribute__((noinline)) static lookup_function* lookup_for(void* handle, const char* name) {
  note_if_a_loader_starts(name);
  if (!hook_named(name)) return real_dlsym();
  /* The export must not make a program believe in a library that it has not loaded. */
  const bool may_find_the_export = handle == RTLD_NEXT || real_dlsym()(handle, name) == hook_named(name)->way_in[0];
  if (may_find_the_export && !find_real_function(name)) return find_nothing;
  return handle == RTLD_NEXT ? real_dlsym() : look_up_hooked;
}

/* The real one searches from its caller's library, so this must compile to a jump. */
__attribute__((visibility("default"))) void* dlsym(void* handle, const char* name) {
  return lookup_for(handle, name)(handle, name);
}
