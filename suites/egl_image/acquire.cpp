// Acquiring and releasing EGL images: lists, events and queues.

#include <deque>

#include "egl_image/egl_test.hpp"
#include "support/events.hpp"
#include "support/slow_gl.hpp"

namespace clgl {

struct EglAcquire : EglTest {
  std::deque<EglSource> make_sources(std::size_t count) {
    std::deque<EglSource> sources;
    for (std::size_t i = 0; i < count; ++i)
      sources.emplace_back(gl_context(), gl::TextureShape{.extent = {19 + i, 13}}, nth_seed(i));
    return sources;
  }

  std::vector<cl::Memory> wrap_each(const std::deque<EglSource>& sources, cl_mem_flags flags) {
    std::vector<cl::Memory> images;
    images.reserve(sources.size());
    for (const auto& source : sources) images.push_back(wrap(source, flags));
    return images;
  }

  void expect_event(const cl::Event& event, cl_command_type type) {
    const bool acquires = type == CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR;
    checking(acquires ? "EGL-23" : "EGL-37");
    wait_for(event);
    EXPECT_EQ(status_of(event), CL_COMPLETE) << status_names();
    checking(acquires ? "EGL-24" : "EGL-38");
    EXPECT_EQ(info<cl_command_type>(event, CL_EVENT_COMMAND_TYPE), type) << cl_names("CL_EVENT_COMMAND_TYPE");
  }

  // The gate stands between two events that are complete, for a driver that looks only at one end of the list.
  void expect_to_wait(EglHandoverCall call, cl_mem image) {
    const auto done = compute().add_by_kernel(make_buffer(noise(16)), 1);
    wait_for(done);
    const Gate gate(context());
    wait_for(enqueue(call, image, std::array<cl_event, 3>{done, *gate.address(), done}));
    EXPECT_TRUE(gate.is_open()) << call.name << " was done before its wait list";
  }
};

CLGL_TEST(EglAcquire, GivesEventsOfItsOwnTypes, covers("EGL-19", "EGL-23", "EGL-24", "EGL-33", "EGL-37", "EGL-38")) {
  const auto source = make_source();
  const auto image = wrap(source);
  checking("EGL-19");
  expect_event(enqueue(clEnqueueAcquireEGLObjectsKHR, image), CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR);
  checking("EGL-33");
  expect_event(enqueue(clEnqueueReleaseEGLObjectsKHR, image), CL_COMMAND_RELEASE_EGL_OBJECTS_KHR);
}

CLGL_TEST_P(EglAcquire, TakesAList, numbers({2, 17}), covers("EGL-20")) {
  auto sources = make_sources(param);
  const auto images = wrap_each(sources, CL_MEM_READ_ONLY);
  // A driver may copy when it wraps, and so hide an image that it fails to acquire.
  for (std::size_t i = 0; i < param; ++i) sources[i].rewrite(nth_seed(50 + i));
  const auto held = acquire({images.begin(), images.end()});
  for (std::size_t i = 0; i < param; ++i)
    ASSERT_TEXELS(read_by_kernel(compute(), images[i], sources[i].texture.format()), sources[i].content);
}

CLGL_TEST_P(EglAcquire, ReleaseTakesAList, numbers({2, 17}), covers("EGL-34")) {
  auto sources = make_sources(param);
  const auto images = wrap_each(sources, CL_MEM_WRITE_ONLY);
  auto held = acquire({images.begin(), images.end()});
  for (std::size_t i = 0; i < param; ++i) {
    sources[i].content = noise(sources[i].texture.format(), sources[i].texture.extent(), nth_seed(50 + i));
    write_by_kernel(compute(), images[i], sources[i].content);
  }
  held.release();
  for (const auto& source : sources) ASSERT_TEXELS(source.texture, source.content);
}

CLGL_TEST(EglAcquire, DoesNothingForNoObjects, covers("EGL-21", "EGL-35")) {
  EXPECT_CL_SUCCESS(clEnqueueAcquireEGLObjectsKHR(queue(), 0, nullptr, 0, nullptr, nullptr));
  EXPECT_CL_SUCCESS(clEnqueueReleaseEGLObjectsKHR(queue(), 0, nullptr, 0, nullptr, nullptr));
}

CLGL_TEST(EglAcquire, WaitsForItsWaitList, covers("EGL-22"), needs(need::cl(1, 1))) {
  const auto source = make_source();
  const auto image = wrap(source);
  expect_to_wait(clEnqueueAcquireEGLObjectsKHR, image);
  wait_for(enqueue(clEnqueueReleaseEGLObjectsKHR, image));
}

CLGL_TEST(EglAcquire, ReleaseWaitsForItsWaitList, covers("EGL-36"), needs(need::cl(1, 1))) {
  const auto source = make_source();
  const auto image = wrap(source);
  wait_for(enqueue(clEnqueueAcquireEGLObjectsKHR, image));
  expect_to_wait(clEnqueueReleaseEGLObjectsKHR, image);
}

CLGL_TEST(EglAcquire, ServesEachQueueOfTheContext, covers("EGL-47")) {
  auto source = make_source();
  const auto image = wrap(source);
  const auto other = compute().make_queue();
  source.rewrite(Seed::second);
  const Acquired held(compute(), {image}, other);
  check(clFinish(other));
  EXPECT_TEXELS(read_by_kernel(compute(), image, source.texture.format()), source.content);
}

CLGL_TEST(EglAcquire, UseWithoutAcquire, observes("EGL-48"), may_hang()) {
  const SharedObject object(compute(), ObjectKind::texture, Seed::first, CL_MEM_READ_ONLY);
  observe(object.read_in_cl() == object.content() ? "OpenCL sees GL's data" : "OpenCL does not see GL's data");
}

CLGL_TEST(EglAcquire, GlReadsWhileOpenClHolds, observes("EGL-49"), may_hang()) {
  const SharedObject object(compute(), ObjectKind::texture);
  const auto held = acquire({object});
  object.add_in_cl(1);
  finish();
  observe(object.read_in_gl() == plus(object.content(), 1) ? "GL sees OpenCL's data" : "GL does not see OpenCL's data");
}

CLGL_TEST(EglAcquire, WithGlWorkPending, observes("EGL-50")) {
  const SharedObject object(compute(), ObjectKind::texture, Seed::first, CL_MEM_READ_ONLY);
  const GlObject source(ObjectKind::texture, Seed::second);
  const SlowGl slow;
  slow.copy(source, object);
  const Acquired held(compute(), {object});
  observe(object.read_in_cl() == source.content() ? "the acquire waited for it" : "the acquire did not wait for it");
}

}  // namespace clgl
