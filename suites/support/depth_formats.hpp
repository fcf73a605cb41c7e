#pragma once

#include "fixture/test.hpp"

// On the host, depths are r32ui texels that hold what the format stores: a normalized integer, or a float's bits.
namespace clgl {

// Some bytes of a texel.
struct Field {
  std::size_t offset = 0;
  std::size_t length = 0;
};

// A row of the specification's table that cl_khr_gl_depth_images adds.
struct DepthFormat {
  const char* name;
  const char* requirement;  // the row that gives its CL format
  GLenum internal_format;
  cl_image_format cl_format;
  // How GL takes and gives its texels.
  GLenum transfer_type;
  std::size_t texel_bytes;
  Field depth;
  Field stencil;

  bool has_stencil() const { return stencil.length > 0; }
  GLenum transfer_format() const { return has_stencil() ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT; }
  GLenum attachment() const { return has_stencil() ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT; }

  // The steps by which a depth may be off once it has been a float, which has barely 24 bits.
  std::uint32_t tolerance() const { return cl_format.image_channel_data_type == CL_UNORM_INT24 ? 2 : 0; }
};

const DepthFormat& depth_format_named(std::string_view name);
Cases<const DepthFormat*> depth_formats();
Cases<const DepthFormat*> depth_formats(std::initializer_list<const char*> names);

// From 0 to 1, with both of those among them.
Texels depth_noise(const DepthFormat& format, Extent extent, Seed seed);

// To and from the r32f texels that kernels and shaders deal in.
Texels as_floats(const DepthFormat& format, const Texels& depths);
Texels as_depths(const DepthFormat& format, const Texels& floats);

// Runs a kernel that takes the image, a buffer for one float a work-item, and `size`.
Texels depths_from_kernel(Compute& compute, cl_program program, const char* kernel, cl_mem image, cl_int4 size,
                          const DepthFormat& format, Extent extent);

// Bound for drawing and reading, with no colour buffer.
gl::Object depth_framebuffer();

}  // namespace clgl
