// Depth and multisample images, which the base need not have. Each is kept in a colour image of the base, its stand-in.
// The application holds the stand-in's handle, and the driver's answers and prelude.cl hide the difference.
#pragma once

#include "layer/layer.hpp"
#include "layer/registry.hpp"
#include "reference/gl/object.hpp"

namespace clgl::reference {

// What the application takes a stand-in for.
struct Appearance {
  cl_image_format format;
  size_t texel_size;
  cl_mem_object_type type;
  Extent extent;
  size_t samples = 0;  // 0 unless it is a multisample image.

  bool is_for_kernels_only() const { return samples > 0 || format.image_channel_order == CL_DEPTH_STENCIL; }
};

inline Registry<cl_mem, Appearance>& stand_ins() {
  static auto& all = *new Registry<cl_mem, Appearance>;
  return all;
}

// For a GL object that has depth or samples. Refuses what clCreateFromGL* must refuse of its format.
cl_mem create_stand_in(cl_context context, cl_mem_flags flags, const GlObject& object, const Storage& storage);

// The first wraps what is in the table already, and calls the other two.
void install_stand_ins(Table& table);
void install_stand_in_commands(Table& table);
void install_programs(Table& table);

}  // namespace clgl::reference
