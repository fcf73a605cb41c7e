// What the host and a kernel are told of a multisample image.

#include "multisample/multisample_test.hpp"
#include "support/extension_list.hpp"
#include "texture/texture_test.hpp"

namespace clgl {
namespace {

GLsizei gl_samples_of(cl_mem image) {
  GLsizei samples = 0;
  check(clGetGLTextureInfo(image, CL_GL_NUM_SAMPLES, sizeof samples, &samples, nullptr));
  return samples;
}

}  // namespace

using MultisampleExtension = ClTest;

CLGL_TEST(MultisampleExtension, ComesWithDepthAndSharing, covers("VER-24")) {
  expect_listed_beside(device(), "cl_khr_gl_msaa_sharing", "cl_khr_gl_depth_images");
  expect_listed_beside(device(), "cl_khr_gl_msaa_sharing", "cl_khr_gl_sharing");
}

using MultisampleInfo = MultisampleTest;

CLGL_TEST_P(MultisampleInfo, HasItsTypeAndSize, multisample_types(), covers("TEX-76")) {
  const MultisampleTexture texture(param);
  expect_type_and_size(share(texture), texture.description());
}

CLGL_TEST_P(MultisampleInfo, HasItsFormat, multisample_shapes({"rgba16f", "rgba32ui", "depth16", "depth24_stencil8"}),
            covers("TEX-23")) {
  const MultisampleTexture texture(param);
  expect_image_format(share(texture), param.depth != nullptr ? param.depth->cl_format : param.colour->cl_format());
}

CLGL_TEST_P(MultisampleInfo, IsDescribedInAKernel, multisample_shapes({"rgba8", "depth32f", "depth24_stencil8"}),
            covers("TEX-75")) {
  const MultisampleTexture texture(param);
  const auto image = share(texture);
  const auto held = acquire({image});
  expect_description_in_kernel(compute(), image, texture.description());
}

CLGL_TEST_P(MultisampleInfo, HasItsSamplesInAKernel, multisample_types(), covers("TEX-74")) {
  const MultisampleTexture texture(param);
  const auto image = share(texture);
  Texels wanted(format_named("r32ui"), {1});
  wanted.set_bits(0, 0, static_cast<std::uint32_t>(texture.samples()));
  const auto buffer = make_buffer(wanted.bytes().size());
  const auto held = acquire({image});
  cl::launch(queue(), cl::make_kernel(program_for(texture), "count_samples", image, buffer), 1);
  Texels counted(wanted.format(), wanted.extent());
  counted.bytes() = compute().read(buffer);
  EXPECT_TEXELS(counted, wanted) << ", from get_image_num_samples";
}

CLGL_TEST_P(MultisampleInfo, HasItsTarget, multisample_types(), covers("INFO-14")) {
  const MultisampleTexture texture(param);
  const auto image = share(texture);
  GLenum target = GL_NONE;
  check(clGetGLTextureInfo(image, CL_GL_TEXTURE_TARGET, sizeof target, &target, nullptr));
  EXPECT_EQ(target, param.target) << gl_names("CL_GL_TEXTURE_TARGET");
}

CLGL_TEST_P(MultisampleInfo, HasItsSamples, cross(multisample_types(), numbers({2, 4, 8})), covers("INFO-16")) {
  MultisampleShape shape = param.first;
  shape.samples = static_cast<GLsizei>(param.second);
  const MultisampleTexture texture(shape);
  const auto image = share(texture);
  // The text names the count that was asked for, which GL does not keep if it gives more.
  const GLsizei samples = gl_samples_of(image);
  EXPECT_EQ(samples, samples == shape.samples ? shape.samples : static_cast<GLsizei>(texture.samples()));
}

CLGL_TEST_P(MultisampleInfo, OrdinaryTextureHasOneSample, targets({"2d", "2darray", "3d"}), covers("INFO-17")) {
  const auto texture = route().make_texture({param});
  const auto image = SharingTest::share(texture);
  EXPECT_EQ(gl_samples_of(image), 1);
}

CLGL_TEST_P(MultisampleInfo, ObjectType, multisample_shapes({"rgba8"}), observes("INFO-09")) {
  const MultisampleTexture texture(param);
  const auto image = share(texture);
  cl_gl_object_type type = 0;
  if (observe(clGetGLObjectInfo(image, &type, nullptr))) observe(khronos::cl_value_name("cl_gl_object_type", type));
}

}  // namespace clgl
