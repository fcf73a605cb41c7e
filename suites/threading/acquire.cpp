// Sharing from threads other than the one that GL draws on.

#include <deque>

#include "support/shared_object.hpp"
#include "support/slow_gl.hpp"
#include "support/threads.hpp"

namespace clgl {

struct ThreadedAcquire : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), time_limit(30)}); }

  // GL's work on the object must be finished.
  void expect_and_increment(const SharedObject& object, const Bytes& expected, cl_command_queue on) {
    const Acquired held(compute(), {object}, on);
    EXPECT_BYTES(object.read_in_cl(on), expected);
    object.add_in_cl(1, on);
  }
};

CLGL_TEST_P(ThreadedAcquire, WorksWhileGlGoesOn, cross(thread_arrangements(), object_kinds()), on_each_route()) {
  const SharedObject object(compute(), param.second);
  const GlObject unshared(ObjectKind::renderbuffer);
  auto physics = side_thread(param.first, gl_context(), winsys());
  for (std::size_t frame = 0; frame < 40 && !HasFailure(); ++frame) {
    const Bytes content = noise(GlObject::size, nth_seed(frame));
    object.write_in_gl(content);
    glFinish();
    auto stepped = physics.start([this, &object, content, on = queue()] { expect_and_increment(object, content, on); });
    unshared.write_in_gl(content);
    glFlush();
    stepped.get();
    EXPECT_BYTES(object.read_in_gl(), plus(content, 1));
  }
}

CLGL_TEST_P(ThreadedAcquire, WorksWithGlCurrentNowhere, object_kinds(), covers("THR-14"), on_each_route()) {
  const SharedObject object(compute(), param);
  gl_context().unbind();
  expect_and_increment(object, object.content(), queue());
  on_threads(1, [&](std::size_t) { expect_and_increment(object, plus(object.content(), 1), queue()); });
  gl_context().bind();
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 2));
}

CLGL_TEST_P(ThreadedAcquire, WorksUnderAnUnrelatedContextOnTheSameThread, object_kinds(), covers("THR-15"),
            on_each_route()) {
  const SharedObject object(compute(), param);
  const auto unrelated = gl::make_context(winsys());
  {
    const gl::Bound bound(*unrelated, &gl_context());
    const GlObject decoy(param, Seed::third);
    expect_and_increment(object, object.content(), queue());
    EXPECT_BYTES(decoy.read_in_gl(), decoy.content());
  }
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

CLGL_TEST_P(ThreadedAcquire, IsReleasedByAnotherThread, object_kinds(), covers("THR-13"), on_each_route()) {
  const SharedObject object(compute(), param);
  auto held = acquire({object});
  object.add_in_cl(1);
  on_threads(1, [&](std::size_t) { held.release(); });
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

CLGL_TEST_P(ThreadedAcquire, WrapsWithNoGlContext, object_kinds(), covers("THR-16"), on_each_route()) {
  SharedObject object(compute(), param);
  object.memory = {};
  on_threads(1, [&](std::size_t) { object.wrap(); });
  expect_and_increment(object, object.content(), queue());
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

// A race here can corrupt the heap without failing the test, which must not be blamed on a later one.
CLGL_TEST_P(ThreadedAcquire, WorksOnManyThreadsAtOnce, object_kinds(), covers("THR-17"), isolated(), on_each_route()) {
  constexpr std::size_t threads = 4;
  constexpr std::size_t rounds = 15;
  std::deque<SharedObject> objects;
  for (std::size_t i = 0; i < threads; ++i) objects.emplace_back(compute(), param, nth_seed(i)).memory = {};
  on_threads(threads, [&](std::size_t thread) {
    SharedObject& object = objects[thread];
    const auto own_queue = compute().make_queue();
    for (std::size_t round = 0; round < rounds; ++round) {
      object.wrap();
      expect_and_increment(object, plus(object.content(), round), own_queue);
      object.memory = {};
    }
  });
  for (const auto& object : objects) EXPECT_BYTES(object.read_in_gl(), plus(object.content(), rounds));
}

CLGL_TEST_P(ThreadedAcquire, IsSeenByGlOnAnotherThread, object_kinds(), covers("THR-18"), on_each_route()) {
  const SharedObject object(compute(), param);
  auto renderer = side_thread(ThreadGl::shared, gl_context(), winsys());
  for (std::size_t frame = 0; frame < 10; ++frame) {
    expect_and_increment(object, plus(object.content(), frame), queue());
    renderer.run([&] {
      EXPECT_BYTES(object.read_in_gl(), plus(object.content(), frame + 1));
      glFinish();
    });
  }
}

CLGL_TEST(ThreadedAcquire, SeenByGlWithoutBindingAgain, observes("THR-19")) {
  const SharedObject object(compute(), ObjectKind::buffer);
  auto renderer = side_thread(ThreadGl::shared, gl_context(), winsys());
  renderer.run([&] { object.buffer->bind(); });
  expect_and_increment(object, object.content(), queue());
  renderer.run([&] {
    const auto* first = static_cast<const std::byte*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, 1, GL_MAP_READ_BIT));
    observe(first != nullptr && *first == plus(object.content(), 1)[0] ? "GL sees the new data"
                                                                       : "GL sees the old data");
    glUnmapBuffer(GL_ARRAY_BUFFER);
  });
}

CLGL_TEST(ThreadedAcquire, WithGlWorkPendingOnAnotherThread, observes("THR-20"),
          needs(need::images(), need::cl(1, 2))) {
  const SharedObject object(compute(), ObjectKind::texture);
  const GlObject source(ObjectKind::texture, Seed::second);
  const SlowGl slow;
  slow.copy(source, object);
  on_threads(1, [&](std::size_t) {
    const Acquired held(compute(), {object});
    observe(object.read_in_cl() == source.content() ? "the acquire waited for it" : "the acquire did not wait for it");
  });
}

CLGL_TEST(ThreadedAcquire, EffectOnGlState, observes("THR-21")) {
  const SharedObject object(compute(), ObjectKind::buffer);
  const gl::Buffer bound(noise(16));
  expect_and_increment(object, object.content(), queue());
  observe(gl_context().is_current() ? "the context stays current" : "the context is no longer current");
  GLint binding = 0;
  glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &binding);
  observe(static_cast<GLuint>(binding) == bound.name() ? "the binding stays" : "the binding changes");
  observe(glGetError() == GL_NO_ERROR ? "no GL error is left" : "a GL error is left");
}

}  // namespace clgl
