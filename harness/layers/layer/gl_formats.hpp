#pragma once

#include <CL/cl.h>
#include <GL/glcorearb.h>

#include <optional>

namespace clgl::reference {

// A CL format, and the GL transfer format whose bytes are the same. No value is ever converted.
struct TexelFormat {
  cl_image_format cl;
  GLenum layout;
  GLenum type;
  std::size_t size;
};

// For the colour formats of the specification's table. An unsized format counts if GL gave it 8 bits a channel.
std::optional<TexelFormat> texel_format(GLenum internal_format, GLint red_bits);

}  // namespace clgl::reference
