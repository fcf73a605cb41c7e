// The depth formats of the specification's table, and the colour formats that they are kept in.
#pragma once

#include <span>

#include "layer/gl_formats.hpp"
#include "layer/mapping.hpp"
#include "reference/gl/functions.hpp"

namespace clgl::reference {

struct DepthFormat {
  GLenum internal_format;
  TexelFormat packed;  // As the application sees it, and as GL gives and takes it.
  TexelFormat kept;    // Depth alone. Each has another CL format, by which driver/prelude.cl knows it.

  bool has_stencil() const { return packed.layout == GL_DEPTH_STENCIL; }
};

std::span<const DepthFormat> depth_formats();
// Null for any other format.
const DepthFormat* depth_format(GLenum internal_format);

// For formats with a stencil, which only `packed` holds and which neither changes.
void unpack_depths(const DepthFormat& format, const Mapping& packed, const Mapping& kept);
void pack_depths(const DepthFormat& format, const Mapping& kept, const Mapping& packed);

}  // namespace clgl::reference
