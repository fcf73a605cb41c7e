// The portable way: glFinish before the acquire, and a wait after the release, each behind long work.

#include "support/events.hpp"
#include "support/slow_gl.hpp"

namespace clgl {

struct ExplicitSync : SharingTest {
  static Traits traits() {
    return combined({SharingTest::traits(), on_each_route(), needs(need::cl(1, 1)), time_limit(30)});
  }

  // Enqueues a change that cannot be done for a while, and the release behind it.
  cl::Event release_behind(const Gate& gate, const SharedObject& object) {
    object.add_in_cl(1, queue(), {gate.address(), 1});
    cl::Event released;
    check(compute().enqueue_release(object, {}, released.receive()));
    return released;
  }

  void acquire_and_warm_up(const SharedObject& object) {
    check(compute().enqueue_acquire(object));
    wait_for(object.add_in_cl(0));
  }
};

CLGL_TEST_P(ExplicitSync, GlFinishShowsLongGlWork, object_kinds(), covers("SYNC-01")) {
  const SharedObject object(compute(), param);
  const GlObject source(source_kind_for(param), Seed::second);
  SlowGl().copy(source, object);
  const auto held = acquire({object});
  EXPECT_BYTES(object.read_in_cl(), source.content());
}

CLGL_TEST_P(ExplicitSync, ReleaseEventShowsLongClWork, object_kinds(), covers("SYNC-02")) {
  const SharedObject object(compute(), param);
  acquire_and_warm_up(object);
  const Gate gate(context());
  wait_for(release_behind(gate, object));
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

CLGL_TEST_P(ExplicitSync, ClFinishShowsLongClWork, object_kinds(), covers("SYNC-03")) {
  const SharedObject object(compute(), param);
  acquire_and_warm_up(object);
  const Gate gate(context());
  release_behind(gate, object);
  finish();
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

CLGL_TEST_P(ExplicitSync, ReleaseShowsLongWorkOfAnotherQueue, object_kinds(), covers("SYNC-02", "ACQ-20", "ACQ-33")) {
  const SharedObject object(compute(), param);
  const auto other_queue = compute().make_queue();
  acquire_and_warm_up(object);
  const Gate gate(context());
  const auto added = object.add_in_cl(1, other_queue, {gate.address(), 1});
  check(clFlush(other_queue));
  ASSERT_CL_SUCCESS(compute().enqueue_release(object, {added.address(), 1}));
  finish();
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

}  // namespace clgl
