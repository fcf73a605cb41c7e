// Depth-stencil images, which only kernels may use, and whose stencil values OpenCL must leave alone.

#include "depth/depth_test.hpp"
#include "support/host_commands.hpp"

namespace clgl {
namespace {

Cases<HostCommand> commands_on_depth_stencil() {
  return host_commands({"TEX-64", "TEX-65", "TEX-66", "TEX-67", "TEX-68", "TEX-69", "TEX-70"});
}

}  // namespace

struct DepthStencil : DepthTest {
  const Target& flat = target_named("2d");
};

CLGL_TEST_P(DepthStencil, IsListedForReading, flat_and_array(formats_with_stencil()), covers("TEX-61")) {
  if (!lists_format(param, CL_MEM_READ_ONLY)) ADD_FAILURE() << "clGetSupportedImageFormats does not list the format";
}

CLGL_TEST(DepthStencil, TakesEightBytesWithFloats, covers("TEX-62")) {
  const DepthTexture texture(flat, depth_format_named("depth32f_stencil8"));
  const auto image = share(texture, CL_MEM_READ_ONLY);
  EXPECT_EQ(cl::image_info<std::size_t>(image, CL_IMAGE_ELEMENT_SIZE), 8U);
}

CLGL_TEST_P(DepthStencil, ComesOnlyFromGl, flat_and_array(formats_with_stencil()), covers("TEX-63")) {
  const cl_image_desc description{param.target->image_type, 8, 8, 1, 2};
  const auto image = cl::Memory::adopt(
      clCreateImage(context(), CL_MEM_READ_ONLY, &param.format->cl_format, &description, nullptr, errcode()));
  EXPECT_CL_REFUSAL(cl::last_errcode(), "clCreateImage made a CL_DEPTH_STENCIL image");
}

CLGL_TEST_P(DepthStencil, IsIntactAfterARead, depth_textures(formats_with_stencil()), covers("TEX-57", "TEX-60")) {
  const DepthTexture texture(*param.target, *param.format);
  expect_kernel_reads(texture, share(texture, CL_MEM_READ_ONLY));
  texture.expect_depths_in_gl();
  checking("TEX-60");
  texture.expect_stencil_in_gl();
}

CLGL_TEST_P(DepthStencil, ListedForWriting, flat_and_array(formats_with_stencil()), observes("TEX-59")) {
  observe(lists_format(param, CL_MEM_WRITE_ONLY) ? "listed" : "not listed");
}

CLGL_TEST_P(DepthStencil, KeepsItsStencilInAWrite, depth_textures(formats_with_stencil()), covers("TEX-60")) {
  if (!lists_format(param, CL_MEM_WRITE_ONLY)) skip("the device cannot write this format");
  DepthTexture texture(*param.target, *param.format);
  write_by_kernel(texture, share(texture, CL_MEM_WRITE_ONLY));
  texture.expect_stencil_in_gl();
  texture.expect_depths_in_gl(param.format->tolerance());
}

CLGL_TEST_P(DepthStencil, Renderbuffer, depth_shapes("renderbuffer", formats_with_stencil()), observes("RB-11")) {
  const DepthTexture renderbuffer(*param.target, *param.format);
  const auto image = observe(renderbuffer.try_to_share(context(), CL_MEM_READ_ONLY));
  if (!image) return;
  expect_kernel_reads(renderbuffer, image);
  renderbuffer.expect_stencil_in_gl();
}

CLGL_TEST_P(DepthStencil, RefusesTheHost, cross(commands_on_depth_stencil(), formats_with_stencil())) {
  const DepthTexture texture(flat, *param.second);
  const DepthTexture other_texture(flat, *param.second);
  const auto image = share(texture, CL_MEM_READ_ONLY);
  const auto other = share(other_texture, CL_MEM_READ_ONLY);
  const auto held = acquire({image, other});
  expect_invalid_operation(compute(), param.first, image, other);
}

}  // namespace clgl
