#pragma once

#include <CL/cl_gl.h>

#include "gl/texels.hpp"

namespace clgl {

// Something that GL can share as an image: a texture target, a cube face or a renderbuffer.
struct Target {
  std::string_view name;
  GLenum gl_target;  // as clCreateFromGLTexture takes it, or GL_RENDERBUFFER
  cl_mem_object_type image_type;
  cl_gl_object_type object_type;

  bool is_cube_face() const {
    return gl_target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && gl_target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
  }
  bool is_renderbuffer() const { return gl_target == GL_RENDERBUFFER; }
  bool is_buffer() const { return gl_target == GL_TEXTURE_BUFFER; }
  bool is_desktop_only() const {
    return gl_target == GL_TEXTURE_1D || gl_target == GL_TEXTURE_1D_ARRAY || gl_target == GL_TEXTURE_RECTANGLE;
  }
  GLenum binding() const { return is_cube_face() ? GL_TEXTURE_CUBE_MAP : gl_target; }

  // How many of width, height and depth it has, layers included.
  int axes() const;
  // `wanted` without the axes that it lacks. A cube face is square.
  Extent fit(Extent wanted) const;
  Extent level_extent(Extent base, int level) const;
};

std::span<const Target> image_targets();
std::span<const Target> cube_faces();
const Target& target_named(std::string_view name);

}  // namespace clgl
