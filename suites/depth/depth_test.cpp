#include "depth/depth_test.hpp"

#include "embedded/depth.cl.hpp"
#include "texture/texture_test.hpp"

namespace clgl {
namespace {

cl_program depth_program(Compute& compute, const DepthTexture& texture) {
  return compute.program(embedded::depth_cl, texture.target().axes() == 3 ? "-DARRAY" : "");
}

cl_int4 size_for_kernel(Extent extent) {
  const auto [width, height, layers] = gl::GlSize(extent);
  return {{width, height, layers, width * height * layers}};
}

}  // namespace

Cases<DepthShape> depth_shapes(const char* target, const Cases<const DepthFormat*>& formats, const Traits& traits) {
  Cases<DepthShape> cases;
  for (const auto& [name, value, own] : cross(targets({target}), formats))
    cases.push_back({name, {value.first, value.second}, combined({own, traits})});
  return cases;
}

Cases<DepthShape> depth_textures(const Cases<const DepthFormat*>& formats, const Traits& traits) {
  Cases<DepthShape> cases;
  for (const char* target : {"2d", "2darray", "rectangle", "cubepx", "cubeny"})
    std::ranges::move(depth_shapes(target, formats, traits), std::back_inserter(cases));
  return cases;
}

Cases<DepthShape> flat_and_array(const Cases<const DepthFormat*>& formats) {
  auto cases = depth_shapes("2d", formats);
  std::ranges::move(depth_shapes("2darray", formats), std::back_inserter(cases));
  return cases;
}

bool DepthTest::lists_format(const DepthShape& shape, cl_mem_flags flags) {
  return clgl::lists_format(context(), flags, shape.target->image_type, shape.format->cl_format);
}

void DepthTest::expect_kernel_reads(const DepthTexture& texture, cl_mem image, const char* kernel) {
  const auto held = acquire({image});
  const Texels depths = depths_from_kernel(compute(), depth_program(compute(), texture), kernel, image,
                                           size_for_kernel(texture.extent()), texture.format(), texture.extent());
  EXPECT_TEXELS(depths, texture.depths(), texture.format().tolerance()) << ", in a kernel";
}

void DepthTest::write_by_kernel(DepthTexture& texture, cl_mem image) {
  const Texels depths = depth_noise(texture.format(), texture.extent(), Seed::third);
  const auto floats = make_buffer(as_floats(texture.format(), depths).bytes());
  const auto kernel = cl::make_kernel(depth_program(compute(), texture), "write_depths", image, floats,
                                      size_for_kernel(texture.extent()));
  const auto held = acquire({image});
  cl::launch(queue(), kernel, texture.extent().count());
  texture.remember(depths);
}

}  // namespace clgl
