// What clCreateFromEGLImageKHR must refuse. The probe has seen the driver take such an image, so only one thing is
// wrong with each call.

#include "egl_image/egl_test.hpp"
#include "support/creation.hpp"

namespace clgl {
namespace {

constexpr cl_mem_flags mem_immutable = 1 << 6;  // CL_MEM_IMMUTABLE_EXT, which older headers lack

Cases<cl_mem_flags> forbidden_flags() {
  return {{"use_host_ptr", CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR},
          {"alloc_host_ptr", CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR},
          {"copy_host_ptr", CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR}};
}

Cases<cl_mem_flags> flags_that_write() {
  return {{"read_write", CL_MEM_READ_WRITE},
          {"write_only", CL_MEM_WRITE_ONLY},
          {"host_write_only", CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY}};
}

}  // namespace

struct EglWrapErrors : EglTest {
  // With no need of images, which one of these tests is about.
  static Traits traits() { return combined({RouteTest::traits(), time_limit(20), may_corrupt()}); }

  cl_mem try_handles(CLeglDisplayKHR display, CLeglImageKHR image) {
    return clCreateFromEGLImageKHR(context(), display, image, CL_MEM_READ_ONLY, nullptr, errcode());
  }
};

CLGL_TEST(EglWrapErrors, UnknownProperty, covers("EGL-08"), needs(need::images())) {
  const std::array<cl_egl_image_properties_khr, 3> properties{unknown_name, 1, 0};
  EXPECT_CL_ERROR(try_wrap(make_source(), CL_MEM_READ_ONLY, properties.data()), CL_INVALID_VALUE);
}

CLGL_TEST_P(EglWrapErrors, ForbiddenFlag, forbidden_flags(), covers("EGL-09"), needs(need::images())) {
  EXPECT_CL_ERROR(try_wrap(make_source(), param), CL_INVALID_VALUE);
}

CLGL_TEST(EglWrapErrors, NullDisplay, covers("EGL-10"), needs(need::images())) {
  EXPECT_CL_ERROR(try_handles(nullptr, make_source().image), CL_INVALID_VALUE);
}

CLGL_TEST(EglWrapErrors, ImageInPlaceOfTheDisplay, covers("EGL-10"), needs(need::images())) {
  const auto source = make_source();
  EXPECT_CL_ERROR(try_handles(source.image, source.image), CL_INVALID_VALUE);
}

CLGL_TEST(EglWrapErrors, NullContext, covers("EGL-11")) {
  const auto source = make_source();
  EXPECT_CL_ERROR(
      clCreateFromEGLImageKHR(nullptr, source.image.display(), source.image, CL_MEM_READ_ONLY, nullptr, errcode()),
      CL_INVALID_CONTEXT);
}

CLGL_TEST(EglWrapErrors, NullImage, covers("EGL-13"), needs(need::images())) {
  EXPECT_CL_ERROR(try_handles(gl::egl_display_of(gl_context()), nullptr), CL_INVALID_EGL_OBJECT_KHR);
}

CLGL_TEST(EglWrapErrors, DestroyedImage, covers("EGL-13"), needs(need::images())) {
  auto source = make_source();
  CLeglImageKHR stale = source.image;
  source.image.destroy();
  EXPECT_CL_ERROR(try_handles(source.image.display(), stale), CL_INVALID_EGL_OBJECT_KHR);
}

CLGL_TEST(EglWrapErrors, FenceInPlaceOfTheImage, covers("EGL-13"), needs(need::images())) {
  const gl::EglSync fence(gl_context());
  EXPECT_CL_ERROR(try_handles(fence.display(), fence), CL_INVALID_EGL_OBJECT_KHR);
}

CLGL_TEST(EglWrapErrors, DeviceWithoutImages, covers("EGL-15")) {
  if (facts().images) skip("the device has images");
  EXPECT_CL_ERROR(try_wrap(make_source()), CL_INVALID_OPERATION, CL_IMAGE_FORMAT_NOT_SUPPORTED);
}

CLGL_TEST_P(EglWrapErrors, ImmutableAndWritable, flags_that_write(), covers("EGL-16"), needs(need::images())) {
  EXPECT_CL_ERROR(try_wrap(make_source(), mem_immutable | param), CL_INVALID_VALUE, CL_INVALID_OPERATION);
}

}  // namespace clgl
