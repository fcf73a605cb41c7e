// The lifetimes of shared objects and sharing contexts, next to those of their GL halves.

#include "fixture/probe.hpp"
#include "support/callbacks.hpp"
#include "support/shared_object.hpp"
#include "support/threads.hpp"

namespace clgl {

struct SharedLifetime : SharingTest {
  // Whatever each call answers.
  void use_blindly(const SharedObject& object) {
    if (!observe(compute().enqueue_acquire(object))) return;
    try {
      observe(object.read_in_cl() == object.content() ? "the data is still there" : "the data is gone");
    } catch (const cl::Error& error) {
      observe(error.what());
    }
    observe(compute().enqueue_release(object));
    observe(clFinish(queue()));
  }
};

CLGL_TEST_P(SharedLifetime, IsCountedLikeAnyObjects, object_kinds(), covers("HND-31"), needs(need::cl(1, 1)),
            on_each_route()) {
  SharedObject object(compute(), param);
  Callbacks callbacks;
  callbacks.on_deletion(object);
  ASSERT_CL_SUCCESS(clRetainMemObject(object));
  ASSERT_CL_SUCCESS(clReleaseMemObject(object));
  ASSERT_TRUE(callbacks.so_far().empty()) << "the object was deleted while it was still retained";
  {
    const auto held = acquire({object});
    EXPECT_BYTES(object.read_in_cl(), object.content());
  }
  object.memory = {};
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST_P(SharedLifetime, LastsForHundredsOfCycles, object_kinds(), covers("HND-32"), on_each_route()) {
  constexpr std::size_t cycles = 300;
  const SharedObject object(compute(), param);
  Bytes expected = object.content();
  for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
    if (cycle % 7 == 3) object.write_in_gl(expected = noise(GlObject::size, nth_seed(cycle)));
    auto held = acquire({object});
    object.add_in_cl(1);
    held.release();
    ASSERT_BYTES(object.read_in_gl(), expected = plus(expected, 1)) << ", in cycle " << cycle;
  }
}

CLGL_TEST_P(SharedLifetime, EndsWithoutHarmToTheGlObject, object_kinds(), covers("HND-33"), on_each_route()) {
  SharedObject object(compute(), param);
  auto held = acquire({object});
  object.add_in_cl(1);
  held.release();
  ASSERT_CL_SUCCESS(clReleaseMemObject(object.memory.give_up()));
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));

  object.write_in_gl(object.content());
  glFinish();
  object.wrap();
  const auto held_again = acquire({object});
  EXPECT_BYTES(object.read_in_cl(), object.content());
}

CLGL_TEST_P(SharedLifetime, BeginsAfreshWhenAGlNameIsReused, object_kinds(), covers("HND-33"), on_each_route()) {
  for (std::size_t round = 0; round < 20; ++round) {
    const SharedObject object(compute(), param, nth_seed(round));
    const auto held = acquire({object});
    ASSERT_BYTES(object.read_in_cl(), object.content());
  }
}

CLGL_TEST_P(SharedLifetime, DeletingTheGlObjectKillsNothing, object_kinds(), covers("HND-35"), cites("HND-34"),
            may_corrupt(), time_limit(20)) {
  SharedObject object(compute(), param);
  object.delete_in_gl();
  glFinish();
  use_blindly(object);
  // Any error is allowed by now. What the row forbids is the end of the process, or no answer.
  clReleaseMemObject(object.memory.give_up());
}

CLGL_TEST(SharedLifetime, DataAfterDeletingTheGlObject, observes("HND-34"), may_hang()) {
  SharedObject object(compute(), ObjectKind::buffer);
  object.delete_in_gl();
  glFinish();
  use_blindly(object);
}

CLGL_TEST_P(SharedLifetime, DataAfterResizingTheGlObject,
            object_kinds(observes("BUF-23"), observes("TEX-49"), observes("RB-22")), may_hang()) {
  const SharedObject object(compute(), param);
  object.buffer ? object.buffer->bind() : object.image->bind();
  if (param == ObjectKind::buffer) glBufferData(GL_ARRAY_BUFFER, 16, nullptr, GL_DYNAMIC_DRAW);
  if (param == ObjectKind::texture)
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  if (param == ObjectKind::renderbuffer) glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 2, 2);
  glFinish();
  use_blindly(object);
}

CLGL_TEST(SharedLifetime, ContextSurvivesRetainAndRelease, covers("HND-03"), time_limit(20), on_each_route(),
          shares_buffers()) {
  const auto retain_and_release = [sharing = context()](std::size_t = 0) { cl::Context::borrow(sharing); };
  const SharedObject object(compute(), ObjectKind::buffer);
  retain_and_release();
  auto held = acquire({object});
  retain_and_release();
  on_threads(2, retain_and_release);
  object.add_in_cl(1);
  held.release();
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

using ContextLifetime = ContextTest;

CLGL_TEST(ContextLifetime, OutlastsItsOwnGlContext, covers("HND-36"), isolated()) {
  auto original = gl_context().make_shared();
  SharingCompute sharing(route(), device(), *original);
  const SharedObject made_before(sharing, ObjectKind::buffer);
  original.reset();
  share_one_buffer(sharing);
  const Acquired held(sharing, {made_before});
  EXPECT_BYTES(made_before.read_in_cl(), made_before.content());
}

CLGL_TEST(ContextLifetime, AfterItsWholeShareGroup, observes("HND-37"), may_hang(), isolated()) {
  auto only_member = gl::make_context(winsys());
  SharingCompute sharing(route(), device(), *only_member);
  only_member.reset();
  observe(sharing.read(sharing.make_buffer(noise(64))) == noise(64) ? "ordinary buffers still work"
                                                                    : "ordinary buffers lose their data");
}

}  // namespace clgl
