#pragma once

#include "depth/depth_texture.hpp"

namespace clgl {

struct DepthShape {
  const Target* target;
  const DepthFormat* format;
};

// Each of the texture targets that hold 2D images, with each format. A cube is there by its first and fourth faces.
Cases<DepthShape> depth_textures(const Cases<const DepthFormat*>& formats, const Traits& traits = {});
Cases<DepthShape> depth_shapes(const char* target, const Cases<const DepthFormat*>& formats, const Traits& traits = {});
Cases<DepthShape> flat_and_array(const Cases<const DepthFormat*>& formats);

inline Cases<const DepthFormat*> formats_without_stencil() { return depth_formats({"depth16", "depth32f"}); }
inline Cases<const DepthFormat*> formats_with_stencil() {
  return depth_formats({"depth24_stencil8", "depth32f_stencil8"});
}

struct DepthTest : SharingTest {
  static Traits traits() {
    return combined(
        {SharingTest::traits(), needs(need::extension("cl_khr_gl_depth_images"), need::cl(1, 2), need::images())});
  }

  cl::Memory share(const DepthTexture& texture, cl_mem_flags flags) {
    return created(texture.try_to_share(context(), flags));
  }

  bool lists_format(const DepthShape& shape, cl_mem_flags flags);

  // Each acquires and releases the image.
  void expect_kernel_reads(const DepthTexture& texture, cl_mem image, const char* kernel = "read_with_sampler");
  void write_by_kernel(DepthTexture& texture, cl_mem image);
};

}  // namespace clgl
