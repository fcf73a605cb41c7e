// clCreateFromEGLImageKHR: what it makes, with which flags, and for how long.

#include "egl_image/egl_test.hpp"
#include "fixture/texel_notes.hpp"

namespace clgl {
namespace {

Cases<cl_mem_flags> writable_flags() {
  return {{"write_only", CL_MEM_WRITE_ONLY},
          {"read_write", CL_MEM_READ_WRITE},
          {"write_only_no_host", CL_MEM_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS, needs(need::cl(1, 2))}};
}

Cases<cl_mem_flags> optional_flags() {
  auto cases = writable_flags();
  cases.push_back({"host_read_only", CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY, needs(need::cl(1, 2))});
  cases.push_back({"host_write_only", CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, needs(need::cl(1, 2))});
  return cases;
}

Cases<const Format*> formats_to_offer() {
  Cases<const Format*> cases;
  for (const char* name : {"r8", "rg8", "srgb8_alpha8", "rgba16f"}) cases.push_back({name, &format_named(name)});
  return cases;
}

}  // namespace

struct EglWrap : EglTest {
  void expect_extent(cl_mem image, Extent expected) {
    const Extent size = extent_of(image);
    if (size == expected) return;
    note_wrong_extent(image, expected);
    throw std::runtime_error(fmt::format("the image's size is not GL's; it is {} by {}", size.width, size.height));
  }
};

CLGL_TEST_P(EglWrap, GivesA2dImage, egl_sources({"2d", "renderbuffer", "cubeny"}), covers("EGL-01", "EGL-66")) {
  const auto source = make_source(param);
  const auto image = wrap(source);
  EXPECT_EQ(info<cl_mem_object_type>(image, CL_MEM_TYPE), cl_mem_object_type{CL_MEM_OBJECT_IMAGE2D})
      << cl_names("CL_MEM_TYPE");
  checking("EGL-66");
  expect_extent(image, source.texture.extent());
}

CLGL_TEST_P(EglWrap, ShowsTheSourcesTexels, egl_sources({"2d", "renderbuffer", "cubeny"}), covers("EGL-02")) {
  const auto source = make_source(param);
  expect_kernel_reads(wrap(source), source.content);
  EXPECT_TEXELS(source.texture, source.content) << ", in GL";
}

CLGL_TEST_P(EglWrap, ShowsGlsChangesAtTheNextAcquire, egl_sources(), covers("EGL-02")) {
  auto source = make_source(param);
  const auto image = wrap(source);
  for (std::size_t cycle = 0; cycle < 3; ++cycle) {
    source.rewrite(nth_seed(cycle));
    expect_kernel_reads(image, source.content);
  }
}

CLGL_TEST(EglWrap, TakesAHigherMipLevel, covers("EGL-02", "EGL-66")) {
  const gl::Texture texture({.levels = 5});
  const auto content = [&](int level) { return noise(texture.format(), texture.extent(level), nth_seed(level)); };
  for (const auto plane : texture.planes()) texture.write(content(plane.level), plane);
  const gl::EglImage of_level_1(gl_context(), texture, 1);
  glFinish();
  const auto image = wrap_egl_image(context(), of_level_1, CL_MEM_READ_ONLY);
  checking("EGL-66");
  expect_extent(image, texture.extent(1));
  checking("EGL-02");
  expect_kernel_reads(image, content(1));
}

CLGL_TEST(EglWrap, TakesHostNoAccess, covers("EGL-03")) {
  const auto source = make_source();
  expect_kernel_reads(wrap(source, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS), source.content);
}

CLGL_TEST_P(EglWrap, TakesOrRefusesAnOptionalFlag, optional_flags(), covers("EGL-05")) {
  const auto source = make_source();
  const auto image = cl::Memory::adopt(try_wrap(source, param));
  if (image) {
    EXPECT_CL_SUCCESS(cl::last_errcode());
  } else {
    EXPECT_CL_ERROR(cl::last_errcode(), CL_INVALID_VALUE, CL_INVALID_OPERATION, CL_IMAGE_FORMAT_NOT_SUPPORTED);
  }
}

CLGL_TEST_P(EglWrap, WithAnOptionalFlag, optional_flags(), observes("EGL-04")) {
  observe(try_wrap(make_source(), param));
}

CLGL_TEST_P(EglWrap, WithAnotherFormat, formats_to_offer(), observes("EGL-14")) {
  const auto source = make_source({.format = param});
  if (const auto image = observe(try_wrap(source))) {
    const auto [order, type] = cl::image_info<cl_image_format>(image, CL_IMAGE_FORMAT);
    observe(khronos::cl_value_name(order) + " and " + khronos::cl_value_name(type));
  }
}

CLGL_TEST_P(EglWrap, WritesReachTheSource, cross(egl_sources(), writable_flags()), covers("EGL-06")) {
  const auto source = make_source(param.first);
  const auto image = wrap(source, param.second);
  const Texels written = noise(source.texture.format(), source.texture.extent(), Seed::second);
  write_in_a_kernel(image, written);
  EXPECT_TEXELS(source.texture, written) << ", in GL";
}

CLGL_TEST(EglWrap, WritesReachAnotherClImage, covers("EGL-06")) {
  const auto source = make_source();
  const auto writable = wrap(source, CL_MEM_WRITE_ONLY);
  const auto sibling = wrap(source);
  const Texels written = noise(source.texture.format(), source.texture.extent(), Seed::second);
  write_in_a_kernel(writable, written);
  expect_kernel_reads(sibling, written);
}

CLGL_TEST(EglWrap, TakesAnEmptyPropertyList, covers("EGL-07")) {
  const auto source = make_source();
  const cl_egl_image_properties_khr none = 0;
  expect_kernel_reads(created(try_wrap(source, CL_MEM_READ_ONLY, &none)), source.content);
}

CLGL_TEST(EglWrap, NeedsNoErrorCode, covers("EGL-07")) {
  const auto source = make_source();
  const auto image = cl::Memory::adopt(
      clCreateFromEGLImageKHR(context(), source.image.display(), source.image, CL_MEM_READ_ONLY, nullptr, nullptr));
  notes::in_c(image != nullptr, "$clCreateFromEGLImageKHR != NULL");
  ASSERT_TRUE(image);
  expect_kernel_reads(image, source.content);
}

CLGL_TEST(EglWrap, WorksInAContextWithNoGlProperties, covers("EGL-12")) {
  const auto source = make_source();
  SharingCompute ordinary(route(), device(), make_context(device(), platform_properties()));
  const auto image = wrap_egl_image(ordinary.context(), source.image, CL_MEM_READ_ONLY);
  const Acquired held(ordinary, {image});
  EXPECT_TEXELS(read_by_kernel(ordinary, image, source.texture.format()), source.content);
}

CLGL_TEST_P(EglWrap, OutlivesTheImageAndItsSource, egl_sources(), covers("EGL-18"), may_corrupt()) {
  auto source = make_source(param);
  const auto image = wrap(source);
  source.image.destroy();
  source.texture.destroy();
  // Storage that was freed would now be given out again.
  const auto successor = make_source(param, Seed::second);
  expect_kernel_reads(image, source.content);
}

CLGL_TEST(EglWrap, StillSharesOnceTheImageIsDestroyed, covers("EGL-18"), may_corrupt()) {
  auto source = make_source();
  const auto image = wrap(source);
  source.image.destroy();
  source.rewrite(Seed::second);
  expect_kernel_reads(image, source.content);
}

}  // namespace clgl
