// A kernel reads the value that GL drew into each sample.

#include "multisample/multisample_test.hpp"

namespace clgl {
namespace {

Cases<MultisampleShape> readable_shapes(const std::vector<const char*>& formats) {
  return multisample_shapes(formats, covers("TEX-71"), covers("TEX-72"), covers("TEX-73"));
}

// Each type of channel that GL must be able to draw to, and some formats with fewer channels.
Cases<MultisampleShape> each_format() {
  return readable_shapes({"rgba8", "rgba16", "rgba16f", "rgba32f", "rgba8i", "rgba16i", "rgba32i", "rgba8ui",
                          "rgba16ui", "rgba32ui", "rg8", "rg32f", "r8", "r16", "r32f", "depth16", "depth32f",
                          "depth24_stencil8", "depth32f_stencil8"});
}

Cases<MultisampleShape> each_type() { return readable_shapes({"rgba8", "depth32f"}); }

Cases<Extent> multisample_sizes() { return {{"1x1x1", {1, 1, 1}}, {"257x3x2", {257, 3, 2}}, {"2x65x17", {2, 65, 17}}}; }

}  // namespace

using Multisample = MultisampleTest;

CLGL_TEST_P(Multisample, GlToKernel, each_format()) {
  const MultisampleTexture texture(param);
  // The suite `texture` fails a device for that, once.
  if (param.colour != nullptr && param.colour->channels < 4 &&
      !supports_format(compute(), texture.description().type, param.colour->cl_format()))
    skip("the device has no images of this format");
  expect_kernel_reads(texture, share(texture));
}

CLGL_TEST_P(Multisample, WithSamples, cross(each_type(), numbers({2, 8}))) {
  MultisampleShape shape = param.first;
  shape.samples = static_cast<GLsizei>(param.second);
  const MultisampleTexture texture(shape);
  expect_kernel_reads(texture, share(texture));
}

CLGL_TEST_P(Multisample, OfSize, cross(each_type(), multisample_sizes())) {
  MultisampleShape shape = param.first;
  shape.extent = param.second;
  const MultisampleTexture texture(shape);
  expect_kernel_reads(texture, share(texture));
}

CLGL_TEST_P(Multisample, IsIntactAfterARelease, each_type()) {
  const MultisampleTexture texture(param);
  expect_kernel_reads(texture, share(texture));
  expect_kernel_reads(texture, share(texture));
}

CLGL_TEST_P(Multisample, ShowsWhatGlDrewSince, each_type()) {
  MultisampleTexture texture(param);
  const auto image = share(texture);
  expect_kernel_reads(texture, image);
  texture.redraw(Seed::second);
  expect_kernel_reads(texture, image);
}

}  // namespace clgl
