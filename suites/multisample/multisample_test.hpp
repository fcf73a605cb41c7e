#pragma once

#include "multisample/multisample_texture.hpp"

namespace clgl {

// Both targets with each of the formats, which may be of colour or depth. The first traits are for plain textures of
// colour, the second for arrays of colour, and the third for depth.
Cases<MultisampleShape> multisample_shapes(const std::vector<const char*>& formats, const Traits& plain = {},
                                           const Traits& array = {}, const Traits& depth = {});

// One for each of the four types that a kernel has for them.
inline Cases<MultisampleShape> multisample_types() { return multisample_shapes({"rgba8", "depth32f"}); }

struct MultisampleTest : SharingTest {
  static Traits traits() {
    return combined({SharingTest::traits(), needs(need::extension("cl_khr_gl_msaa_sharing"), need::cl(1, 2),
                                                  need::images(), need::gl(3, 2) | need::gles(3, 1))});
  }

  cl::Memory share(const MultisampleTexture& texture) { return created(texture.try_to_share(context())); }

  cl_program program_for(const MultisampleTexture& texture);

  // Acquires and releases the image.
  void expect_kernel_reads(const MultisampleTexture& texture, cl_mem image);
};

}  // namespace clgl
