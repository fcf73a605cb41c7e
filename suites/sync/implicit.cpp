// With cl_khr_gl_event, acquire and release synchronise with the calling thread's GL context by themselves.

#include "support/events.hpp"
#include "support/slow_gl.hpp"

namespace clgl {
namespace {

// GL cannot draw from a renderbuffer.
Cases<ObjectKind> readable_kinds() {
  auto kinds = object_kinds();
  kinds.pop_back();
  return kinds;
}

}  // namespace

struct ImplicitSync : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), needs(need::cl(1, 1)), time_limit(30)}); }

  // So that no compiling gives GL the time to finish by luck.
  void warm_up(const SharedObject& object) {
    const auto held = acquire({object});
    object.add_in_cl(0);
  }

  bool acquire_waits_for_gl(const SharedObject& object, ObjectKind kind, Seed seed) {
    const GlObject source(source_kind_for(kind), seed);
    const SlowGl slow;
    slow.copy(source, object);
    const Acquired held(compute(), {object});
    return !same_bytes(object.read_in_cl(), source.content());
  }

  // What GL reads straight after a release whose work cannot be done for a while.
  Bytes read_straight_after_release(const SharedObject& object) {
    warm_up(object);
    check(clEnqueueAcquireGLObjects(queue(), 1, object.address(), 0, nullptr, nullptr));
    const Gate gate(context());
    object.add_in_cl(1, queue(), {gate.address(), 1});
    cl::Event released;
    check(clEnqueueReleaseGLObjects(queue(), 1, object.address(), 0, nullptr, released.receive()));
    Bytes seen = object.read_in_gl();
    status_when_gl_ran = status_of(released);
    wait_for(released);
    return seen;
  }

  cl_int status_when_gl_ran = CL_QUEUED;
};

CLGL_TEST_P(ImplicitSync, AcquireWaitsForGlsWrites, object_kinds(), covers("SYNC-06")) {
  const SharedObject object(compute(), param);
  for (std::size_t round = 0; round < 3; ++round) {
    if (!acquire_waits_for_gl(object, param, nth_seed(round)))
      FAIL() << "OpenCL read the object before GL's earlier commands had written it";
  }
}

CLGL_TEST_P(ImplicitSync, AcquireWaitsForGlsReads, readable_kinds(), covers("SYNC-07")) {
  const SharedObject object(compute(), param);
  const GlObject copy(param, Seed::second);
  const SlowGl slow;
  warm_up(object);
  slow.copy(object, copy);
  Acquired held(compute(), {object});
  object.add_in_cl(1);
  held.release();
  EXPECT_BYTES(copy.read_in_gl(), object.content());
}

CLGL_TEST_P(ImplicitSync, AcquireEventComesAfterGlsWork, object_kinds(), covers("SYNC-08")) {
  const SharedObject object(compute(), param);
  const GlObject source(source_kind_for(param), Seed::second);
  const auto other_queue = compute().make_queue();
  const SlowGl slow;
  slow.copy(source, object);
  cl::Event acquired;
  ASSERT_CL_SUCCESS(clEnqueueAcquireGLObjects(queue(), 1, object.address(), 0, nullptr, acquired.receive()));
  wait_for(acquired);
  EXPECT_BYTES(object.read_in_cl(other_queue), source.content());
  EXPECT_CL_SUCCESS(clEnqueueReleaseGLObjects(queue(), 1, object.address(), 0, nullptr, nullptr));
  finish();
}

CLGL_TEST_P(ImplicitSync, GlWaitsForTheRelease, object_kinds(), covers("SYNC-09")) {
  const SharedObject object(compute(), param);
  EXPECT_BYTES(read_straight_after_release(object), plus(object.content(), 1));
}

CLGL_TEST(ImplicitSync, ReleaseEventComesBeforeGlsWork, covers("SYNC-10")) {
  read_straight_after_release(SharedObject(compute(), ObjectKind::buffer));
  if (!notes::in_c(status_when_gl_ran == CL_COMPLETE, "$CL_EVENT_COMMAND_EXECUTION_STATUS == CL_COMPLETE"))
    ADD_FAILURE() << "the release's event was not complete when later GL commands had run";
}

// The specification disagrees with itself on whether these two hold without the extension.
CLGL_TEST(ImplicitSync, AcquireWithoutTheExtension, observes("SYNC-04"), needs(need::images(), need::cl(1, 2))) {
  if (facts().has_extension("cl_khr_gl_event")) skip("the device has cl_khr_gl_event");
  const SharedObject object(compute(), ObjectKind::texture);
  observe(acquire_waits_for_gl(object, ObjectKind::texture, Seed::second) ? "the acquire waited for GL"
                                                                          : "the acquire did not wait for GL");
}

CLGL_TEST(ImplicitSync, ReleaseWithoutTheExtension, observes("SYNC-05")) {
  if (facts().has_extension("cl_khr_gl_event")) skip("the device has cl_khr_gl_event");
  const SharedObject object(compute(), ObjectKind::buffer);
  observe(read_straight_after_release(object) != object.content() ? "GL waited for the release"
                                                                  : "GL did not wait for the release");
}

}  // namespace clgl
