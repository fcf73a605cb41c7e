/* What the preloaded library tells the layer that watches a program. calls.tsv says which GL call leads to what. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum clgl_access {
  CLGL_READS,
  CLGL_WRITES,
  CLGL_UPLOADS,
  CLGL_DEFINES, /* gives it storage */
  CLGL_MAPS_TO_READ,
  CLGL_MAPS_TO_WRITE,
  CLGL_UNMAPS,
};

enum {
  CLGL_BOUND = -1,         /* for a name: the object that is bound to the target */
  CLGL_ALL = -1,           /* for a level or a draw buffer */
  CLGL_BUFFER_TEXTURE = 1, /* for the target GL_TEXTURE_BUFFER, where its texture is meant and not its buffer */
};

/* A target is one that objects are bound to, or else GL_BUFFER or GL_TEXTURE for any object of that kind. */
struct clgl_observer {
  /* False for a call that a driver makes. Otherwise `leaves` must follow. */
  bool (*enters)(const char* call);
  void (*leaves)(void);

  void (*context_made)(void* context, void* display, void* shares_with, bool is_egl);
  void (*context_destroyed)(void* context);
  void (*made_current)(void* context, bool is_egl);
  void (*display_closed)(void* display);

  void (*uses)(unsigned target, long long name, int level, enum clgl_access access);
  void (*deletes)(unsigned target, int count, const unsigned* names);
  void (*sets_parameter)(unsigned target, long long name, unsigned parameter, int value);
  void (*draws)(bool from_arrays);
  void (*computes)(void);
  void (*renders)(long long framebuffer, unsigned mask, int draw_buffer);
  void (*reads_pixels)(long long framebuffer, unsigned mask);
  void (*program_changed)(void);

  void (*finished)(void);
  void (*pixels_read)(void); /* which has waited, unless they went to a buffer */
  void (*fence_set)(const void* fence);
  void (*fence_follows_event)(const void* fence, void* event);
  void (*fence_reached)(const void* fence);
  void (*waits_for_fence)(const void* fence);
  void (*fence_deleted)(const void* fence);
};

/* Finds a function of the GL or window system library that the program has loaded, or gives null. */
typedef void* clgl_function_finder(const char* name); /* NOLINT(modernize-use-using) */

/* clgl-check.so has this. */
const struct clgl_observer* clgl_observe_gl(clgl_function_finder* find);

#ifdef __cplusplus
}
#endif
