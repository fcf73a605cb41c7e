#include "multisample/multisample_test.hpp"

#include "embedded/multisample.cl.hpp"

namespace clgl {
namespace {

Samples colours_from_kernel(Compute& compute, cl_program program, cl_mem image, cl_int4 size, const Format& format) {
  const char* kernel = !format.is_integer()                          ? "read_float"
                       : format.encoding == Encoding::signed_integer ? "read_int"
                                                                     : "read_uint";
  const auto count = static_cast<std::size_t>(size.s[3]);
  Samples samples{std::vector<cl::Colour>(count)};
  const auto buffer = compute.make_buffer(count * sizeof(cl::Colour));
  cl::launch(compute.queue(), cl::make_kernel(program, kernel, image, buffer, size), count);
  check(clEnqueueReadBuffer(compute.queue(), buffer, CL_TRUE, 0, count * sizeof(cl::Colour), samples.colours.data(), 0,
                            nullptr, nullptr));
  return samples;
}

}  // namespace

Cases<MultisampleShape> multisample_shapes(const std::vector<const char*>& formats, const Traits& plain,
                                           const Traits& array, const Traits& depth) {
  Cases<MultisampleShape> cases;
  for (const std::string name : formats) {
    const bool is_depth = name.starts_with("depth");
    MultisampleShape shape{.colour = is_depth ? nullptr : &format_named(name),
                           .depth = is_depth ? &depth_format_named(name) : nullptr};
    cases.push_back({"2d_" + name, shape, is_depth ? depth : plain});
    shape.target = GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    cases.push_back(
        {"2darray_" + name, shape, combined({is_depth ? depth : array, needs(need::gl(3, 2) | need::gles(3, 2))})});
  }
  return cases;
}

cl_program MultisampleTest::program_for(const MultisampleTexture& texture) {
  return compute().program(embedded::multisample_cl, texture.description().build_options());
}

void MultisampleTest::expect_kernel_reads(const MultisampleTexture& texture, cl_mem image) {
  const Texels& content = texture.content();
  const auto [width, height, planes] = gl::GlSize(content.extent());
  const cl_int4 size{{width, height, static_cast<cl_int>(texture.samples()), width * height * planes}};
  auto* const program = program_for(texture);
  const std::string where = fmt::format(", in a kernel, where z is layer * {} + sample", texture.samples());
  const auto held = acquire({image});
  if (const auto* depth = texture.shape().depth) {
    // GL may store either neighbour of a depth that a shader gives as a float.
    const std::uint32_t steps = depth->tolerance() + (depth->cl_format.image_channel_data_type == CL_FLOAT ? 0 : 1);
    EXPECT_TEXELS(depths_from_kernel(compute(), program, "read_depth", image, size, *depth, content.extent()), content,
                  steps)
        << where;
  } else {
    EXPECT_TEXELS(colours_from_kernel(compute(), program, image, size, content.format()), content) << where;
  }
}

}  // namespace clgl
