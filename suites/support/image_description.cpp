#include "support/image_description.hpp"

#include "embedded/describe_image.cl.hpp"

namespace clgl {
namespace {

std::string name_in_kernels(cl_uint value) { return "CLK" + khronos::cl_value_name(value).substr(2); }

}  // namespace

std::string ImageDescription::build_options() const {
  const bool is_array = type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  return fmt::format("-DIMAGE=image2d{}{}{}_t{}{}{}", is_array ? "_array" : "", is_multisample ? "_msaa" : "",
                     is_depth ? "_depth" : "", is_array ? " -DARRAY" : "", is_multisample ? " -DMULTISAMPLE" : "",
                     is_depth ? " -DDEPTH" : "");
}

void expect_image_format(cl_mem image, cl_image_format expected) {
  const auto [order, type] = cl::image_info<cl_image_format>(image, CL_IMAGE_FORMAT);
  const bool holds = order == expected.image_channel_order && type == expected.image_channel_data_type;
  const std::string wanted_order = khronos::cl_value_name(expected.image_channel_order);
  const std::string wanted_type = khronos::cl_value_name(expected.image_channel_data_type);
  if (notes::in_c(holds, fmt::format("$CL_IMAGE_FORMAT.image_channel_order == {} && "
                                     "$CL_IMAGE_FORMAT.image_channel_data_type == {}",
                                     wanted_order, wanted_type)))
    return;
  ADD_FAILURE() << fmt::format("CL_IMAGE_FORMAT is {} with {}, and not {} with {}", khronos::cl_value_name(order),
                               khronos::cl_value_name(type), wanted_order, wanted_type);
}

void expect_type_and_size(cl_mem image, const ImageDescription& expected) {
  const std::size_t layers = expected.type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? expected.extent.depth : 0;
  EXPECT_EQ(info<cl_mem_object_type>(image, CL_MEM_TYPE), expected.type) << cl_names("CL_MEM_TYPE");
  EXPECT_EQ(cl::image_info<std::size_t>(image, CL_IMAGE_WIDTH), expected.extent.width);
  EXPECT_EQ(cl::image_info<std::size_t>(image, CL_IMAGE_HEIGHT), expected.extent.height);
  EXPECT_EQ(cl::image_info<std::size_t>(image, CL_IMAGE_ARRAY_SIZE), layers);
}

void expect_description_in_kernel(Compute& compute, cl_mem image, const ImageDescription& expected) {
  const auto [order, type] = cl::image_info<cl_image_format>(image, CL_IMAGE_FORMAT);
  std::string options = expected.build_options();
  if (order != CL_DEPTH_STENCIL)
    options += fmt::format(" -DORDER={} -DTYPE={}", name_in_kernels(order), name_in_kernels(type));
  auto* const program = compute.program(embedded::describe_image_cl, options);

  const auto [width, height, layers] = expected.extent;
  const std::array<std::size_t, 8> facts{width, height, layers, 0, width, height, 0, 0};
  Texels wanted(format_named("rgba32ui"), {2});
  for (std::size_t i = 0; i < facts.size(); ++i)
    wanted.set_bits(i / 4, static_cast<int>(i % 4), static_cast<std::uint32_t>(facts[i]));

  const auto buffer = compute.make_buffer(wanted.bytes().size());
  cl::launch(compute.queue(), cl::make_kernel(program, "describe", image, buffer), 1);
  Texels said(wanted.format(), wanted.extent());
  said.bytes() = compute.read(buffer);
  EXPECT_TEXELS(said, wanted) << ", where texel 0 is a kernel's width, height and layers, and texel 1 is get_image_dim "
                                 "and then 1 for a wrong channel order and for a wrong type";
}

}  // namespace clgl
