// Each depth format and target: what it is shared as, and its depths in both directions.

#include "depth/depth_test.hpp"
#include "support/boxes.hpp"
#include "support/extension_list.hpp"

namespace clgl {
namespace {

Cases<const DepthFormat*> covering_their_rows(Cases<const DepthFormat*> formats) {
  for (auto& format : formats) format.traits = covers(format.value->requirement);
  return formats;
}

// A renderbuffer with a stencil may be refused, so it is in stencil.cpp.
Cases<DepthShape> and_renderbuffers(Cases<DepthShape> textures) {
  std::ranges::move(depth_shapes("renderbuffer", formats_without_stencil(), covers("RB-10")),
                    std::back_inserter(textures));
  return textures;
}

}  // namespace

using DepthExtension = ClTest;

CLGL_TEST(DepthExtension, ComesWithSharing, covers("VER-23")) {
  expect_listed_beside(device(), "cl_khr_gl_depth_images", "cl_khr_gl_sharing");
}

using Depth = DepthTest;

CLGL_TEST_P(Depth, HasItsFormatAndSize, and_renderbuffers(depth_textures(covering_their_rows(depth_formats())))) {
  const DepthTexture texture(*param.target, *param.format);
  const auto image = share(texture, CL_MEM_READ_ONLY);
  expect_image_format(image, param.format->cl_format);
  expect_type_and_size(image, texture.description());
}

CLGL_TEST_P(Depth, IsDescribedInAKernel, flat_and_array(covering_their_rows(depth_formats()))) {
  const DepthTexture texture(*param.target, *param.format);
  const auto image = share(texture, CL_MEM_READ_ONLY);
  const auto held = acquire({image});
  expect_description_in_kernel(compute(), image, texture.description());
}

CLGL_TEST_P(Depth, GlToKernel, and_renderbuffers(depth_textures(depth_formats(), covers("TEX-57")))) {
  const DepthTexture texture(*param.target, *param.format);
  expect_kernel_reads(texture, share(texture, CL_MEM_READ_ONLY));
}

CLGL_TEST_P(Depth, IsReadWithoutASampler, flat_and_array(depth_formats()), covers("TEX-57")) {
  const DepthTexture texture(*param.target, *param.format);
  expect_kernel_reads(texture, share(texture, CL_MEM_READ_ONLY), "read_without_sampler");
}

CLGL_TEST_P(Depth, ShowsWhatGlWroteSince, depth_shapes("2d", depth_formats()), covers("TEX-57")) {
  DepthTexture texture(*param.target, *param.format);
  const auto image = share(texture, CL_MEM_READ_ONLY);
  expect_kernel_reads(texture, image);
  texture.refill(Seed::second);
  expect_kernel_reads(texture, image);
}

CLGL_TEST_P(Depth, KernelToGl, and_renderbuffers(depth_textures(formats_without_stencil(), covers("TEX-58")))) {
  DepthTexture texture(*param.target, *param.format);
  write_by_kernel(texture, share(texture, CL_MEM_WRITE_ONLY));
  texture.expect_depths_in_gl();
}

CLGL_TEST_P(Depth, GlToHost, flat_and_array(covering_their_rows(formats_without_stencil()))) {
  const DepthTexture texture(*param.target, *param.format);
  const auto image = share(texture, CL_MEM_READ_WRITE);
  ASSERT_EQ(cl::image_info<std::size_t>(image, CL_IMAGE_ELEMENT_SIZE), param.format->texel_bytes);
  const auto [origin, region] = texture.extent().box();
  Bytes texels(texture.extent().count() * param.format->texel_bytes);
  const auto held = acquire({image});
  check(clEnqueueReadImage(queue(), image, CL_TRUE, origin.data(), region.data(), 0, 0, texels.data(), 0, nullptr,
                           nullptr));
  EXPECT_TEXELS(depths_in(*param.format, texels, texture.extent()), texture.depths());
}

CLGL_TEST_P(Depth, HostToGl, flat_and_array(covering_their_rows(formats_without_stencil()))) {
  DepthTexture texture(*param.target, *param.format);
  const auto image = share(texture, CL_MEM_READ_WRITE);
  ASSERT_EQ(cl::image_info<std::size_t>(image, CL_IMAGE_ELEMENT_SIZE), param.format->texel_bytes);
  const auto [origin, region] = inner_box(texture.extent());
  const Texels patch = depth_noise(*param.format, {region[0], region[1], region[2]}, Seed::second);
  auto held = acquire({image});
  check(clEnqueueWriteImage(queue(), image, CL_TRUE, origin.data(), region.data(), 0, 0,
                            packed(*param.format, patch).data(), 0, nullptr, nullptr));
  held.release();
  texture.remember(patch, origin);
  texture.expect_depths_in_gl();
}

}  // namespace clgl
