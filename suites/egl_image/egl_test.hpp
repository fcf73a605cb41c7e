#pragma once

#include "fixture/test.hpp"
#include "routes/egl_image.hpp"

namespace clgl {

// A texture or a renderbuffer that is full of noise, and an EGL image of it. GL's work on it is finished.
struct EglSource {
  explicit EglSource(const gl::Context& context, const gl::TextureShape& shape = {}, Seed seed = Seed::first);

  // Gives the texture other noise, and finishes.
  void rewrite(Seed seed);

  gl::Texture texture;
  Texels content;  // what it should hold
  gl::EglImage image;
};

// A 2D texture and a renderbuffer, and a cube face if it is asked for.
Cases<gl::TextureShape> egl_sources(std::initializer_list<const char*> targets = {"2d", "renderbuffer"});

// The two calls that hand images over. They have the same parameters and the same errors.
using EglHandoverCall = decltype(clEnqueueAcquireEGLObjectsKHR);

// These tests keep to what each driver must have, a read-only image that kernels read, unless they are about more.
struct EglTest : RouteTest<RouteName::egl_image> {
  static Traits traits() { return combined({RouteTest::traits(), needs(need::images()), time_limit(20)}); }

  EglSource make_source(const gl::TextureShape& shape = {}, Seed seed = Seed::first) {
    return EglSource(gl_context(), shape, seed);
  }

  // Skips the test if the driver declines the image or an optional flag.
  cl::Memory wrap(const EglSource& source, cl_mem_flags flags = CL_MEM_READ_ONLY) {
    return wrap_egl_image(context(), source.image, flags);
  }
  // Unchecked, with cl::errcode().
  cl_mem try_wrap(const EglSource& source, cl_mem_flags flags = CL_MEM_READ_ONLY,
                  const cl_egl_image_properties_khr* properties = nullptr) {
    return clCreateFromEGLImageKHR(context(), source.image.display(), source.image, flags, properties, errcode());
  }

  cl::Event enqueue(EglHandoverCall call, cl_mem image, cl::WaitList after = {});

  // Each is a whole cycle of acquire, kernel and release.
  void expect_kernel_reads(cl_mem image, const Texels& expected);
  void write_in_a_kernel(cl_mem image, const Texels& texels);
};

}  // namespace clgl
