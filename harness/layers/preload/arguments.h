/* What calls.tsv needs in order to read a call's arguments. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLX_GLXEXT_PROTOTYPES
#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glx.h>

#include "preload/observer.h"

/* A persistent mapping may stay while OpenCL has the buffer. */
static inline enum clgl_access mapping_by_bits(GLbitfield bits) {
  if (bits & GL_MAP_PERSISTENT_BIT) return CLGL_READS;
  return bits & GL_MAP_WRITE_BIT ? CLGL_MAPS_TO_WRITE : CLGL_MAPS_TO_READ;
}

static inline enum clgl_access mapping_by_name(GLenum access) {
  return access == GL_READ_ONLY ? CLGL_MAPS_TO_READ : CLGL_MAPS_TO_WRITE;
}

/* For the `format` of glReadPixels, and the `buffer` of glClearBuffer. */
static inline GLbitfield mask_for(GLenum aspect) {
  switch (aspect) {
    case GL_DEPTH:
    case GL_DEPTH_COMPONENT:
    case GL_DEPTH_STENCIL: return GL_DEPTH_BUFFER_BIT;
    case GL_STENCIL:
    case GL_STENCIL_INDEX: return GL_STENCIL_BUFFER_BIT;
    default: return GL_COLOR_BUFFER_BIT;
  }
}

static inline GLenum kind_for_copy(GLenum target) { return target == GL_RENDERBUFFER ? target : GL_TEXTURE; }

static inline bool is_proxy(GLenum target) {
  return target == GL_PROXY_TEXTURE_1D || target == GL_PROXY_TEXTURE_2D || target == GL_PROXY_TEXTURE_3D ||
         target == GL_PROXY_TEXTURE_1D_ARRAY || target == GL_PROXY_TEXTURE_2D_ARRAY ||
         target == GL_PROXY_TEXTURE_RECTANGLE || target == GL_PROXY_TEXTURE_CUBE_MAP ||
         target == GL_PROXY_TEXTURE_CUBE_MAP_ARRAY;
}
