/* Between preload.c and the hooks that write_hooks.py generates. */
#pragma once

#include "preload/observer.h"

/* A program may find one function in several libraries, and each call must go on to the one that it chose. So a hook
 * has several ways in. The first is the exported symbol. */
enum { CLGL_WAYS_IN = 6 };

struct clgl_hook {
  const char* name;
  void* way_in[CLGL_WAYS_IN];
  void* _Atomic* real; /* for each way in */
};

/* Sorted by name. */
extern const struct clgl_hook clgl_hooks[];
extern const size_t clgl_hook_count;

/* What the exported symbol goes on to. */
void* clgl_linked_function(const char* name, void* _Atomic* cache);

/* What to hand to a program that has looked up `name` and found `real`. */
void* clgl_hook_for(const char* name, void* real);

/* The observer is loaded with the first GL context, so that a program without one stays as it is. */
void clgl_load_observer(void);

/* Null if the call is not to be watched. */
const struct clgl_observer* clgl_enter(const char* call);
