// Events made from GL fences.

#include "support/callbacks.hpp"
#include "support/events.hpp"
#include "support/slow_gl.hpp"
#include "support/threads.hpp"

namespace clgl {

struct Fence : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), time_limit(20)}); }

  cl_event try_event(GLsync sync) { return clCreateEventFromGLsyncKHR(context(), sync, errcode()); }
  cl::Event event_of(GLsync sync) { return created(try_event(sync)); }

  // The extension's text lets such an event into any call that enqueues nothing, and its issue 6 into none.
  static void skip_if_declined(cl_int status) {
    if (status == CL_INVALID_EVENT)
      skip("the driver takes a fence's event only in an acquire, as the extension's issue 6 has it");
  }
};

CLGL_TEST(Fence, BecomesAnEvent, covers("SYNC-11")) { expect_to_complete(event_of(gl::Fence())); }

CLGL_TEST(Fence, MayComeFromAnotherContextOfTheGroup, covers("SYNC-12")) {
  const auto sibling = gl_context().make_shared();
  const gl::Bound bound(*sibling, &gl_context());
  const gl::Fence fence;
  gl_context().bind();
  expect_to_complete(event_of(fence));
}

CLGL_TEST(Fence, NeedsNoErrorCode, covers("SYNC-13")) {
  const gl::Fence fence;
  const auto event = cl::Event::adopt(clCreateEventFromGLsyncKHR(context(), fence, nullptr));
  notes::in_c(event != nullptr, "$clCreateEventFromGLsyncKHR != NULL");
  ASSERT_TRUE(event);
  expect_to_complete(event);
}

CLGL_TEST(Fence, RejectsANullContext, covers("SYNC-14")) {
  EXPECT_CL_ERROR(clCreateEventFromGLsyncKHR(nullptr, gl::Fence(), errcode()), CL_INVALID_CONTEXT);
}

CLGL_TEST(Fence, RejectsAnOrdinaryContext, covers("SYNC-15"), may_corrupt()) {
  EXPECT_CL_ERROR(clCreateEventFromGLsyncKHR(plain().context(), gl::Fence(), errcode()), CL_INVALID_CONTEXT);
}

CLGL_TEST(Fence, RejectsANullSync, covers("SYNC-16"), may_corrupt()) {
  EXPECT_CL_ERROR(try_event(nullptr), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(Fence, RejectsADeletedSync, covers("SYNC-16"), may_corrupt()) {
  gl::Fence fence;
  GLsync stale = fence;
  glFinish();
  fence.destroy();
  glFinish();
  EXPECT_CL_ERROR(try_event(stale), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(Fence, RejectsASyncOfAnotherGroup, covers("SYNC-16"), may_corrupt()) {
  const auto unrelated = gl::make_context(winsys());
  const gl::Bound bound(*unrelated, &gl_context());
  const gl::Fence fence;
  const gl::Bound back_home(gl_context(), unrelated.get());
  if (glIsSync(fence) == GL_TRUE) skip("the same value names a sync in this share group");
  EXPECT_CL_ERROR(try_event(fence), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(Fence, EventHasNoQueue, covers("SYNC-17")) {
  EXPECT_FALSE(info<cl_command_queue>(event_of(gl::Fence()), CL_EVENT_COMMAND_QUEUE));
}

CLGL_TEST(Fence, EventHasItsOwnType, covers("SYNC-18")) {
  EXPECT_EQ(info<cl_command_type>(event_of(gl::Fence()), CL_EVENT_COMMAND_TYPE),
            cl_command_type{CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR})
      << cl_names("CL_EVENT_COMMAND_TYPE");
}

CLGL_TEST(Fence, EventKnowsItsContext, covers("SYNC-19")) {
  EXPECT_TRUE(info<cl_context>(event_of(gl::Fence()), CL_EVENT_CONTEXT) == context());
}

CLGL_TEST(Fence, EventIsSubmittedUntilItSignals, covers("SYNC-20")) {
  const SlowGl slow;
  slow.keep_busy();
  const gl::Fence fence;
  const auto event = event_of(fence);
  cl_int status = status_within(event, std::chrono::seconds(1));
  if (status == CL_SUBMITTED) {
    glFinish();
    status = status_within(event, std::chrono::seconds(5));
  }
  if (!notes::in_c(status != CL_SUBMITTED, "$CL_EVENT_COMMAND_EXECUTION_STATUS != CL_SUBMITTED"))
    FAIL() << "the event was still CL_SUBMITTED seconds after its fence had signalled";
  EXPECT_EQ(status, CL_COMPLETE) << status_names();
  notes::in_c(fence.is_signalled(),
              "$CL_EVENT_COMMAND_EXECUTION_STATUS != CL_COMPLETE || $glClientWaitSync == GL_ALREADY_SIGNALED");
  EXPECT_TRUE(fence.is_signalled()) << "the event was complete before the fence";
}

CLGL_TEST(Fence, WaitEndsAfterItSignals, covers("SYNC-21")) {
  const SlowGl slow;
  slow.keep_busy();
  const gl::Fence fence;
  const auto event = event_of(fence);
  const cl_int status = clWaitForEvents(1, event.address());
  skip_if_declined(status);
  ASSERT_CL_SUCCESS(status);
  notes::in_c(fence.is_signalled(), "$glClientWaitSync == GL_ALREADY_SIGNALED");
  EXPECT_TRUE(fence.is_signalled()) << "the wait ended before the fence";
}

CLGL_TEST(Fence, EventCallsBack, covers("SYNC-22")) {
  const SlowGl slow;
  slow.keep_busy();
  const gl::Fence fence;
  const auto event = event_of(fence);
  Callbacks callbacks;
  try {
    callbacks.on_completion(event);
  } catch (const cl::Error& error) {
    skip_if_declined(error.code());
    throw;
  }
  EXPECT_TRUE(callbacks.so_far().empty() || fence.is_signalled()) << "the callback came before the fence";
  glFinish();
  expect_to_complete(event);
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST(Fence, EventIsCountedLikeAnyOther, covers("SYNC-23")) {
  const gl::Fence fence;
  auto event = event_of(fence);
  ASSERT_CL_SUCCESS(clRetainEvent(event));
  ASSERT_CL_SUCCESS(clReleaseEvent(event));
  expect_to_complete(event);
  EXPECT_CL_SUCCESS(clReleaseEvent(event.give_up()));
}

CLGL_TEST(Fence, EventOutlivesTheSync, covers("SYNC-24")) {
  const SlowGl slow;
  slow.keep_busy();
  gl::Fence fence;
  const auto event = event_of(fence);
  fence.destroy();
  expect_to_complete(event);
}

CLGL_TEST(Fence, SyncOutlivesTheEvent, covers("SYNC-25")) {
  const gl::Fence fence;
  expect_to_complete(event_of(fence));
  glFinish();
  ASSERT_EQ(glIsSync(fence), GL_TRUE);
  EXPECT_TRUE(fence.is_signalled());
}

// On a thread with no GL context, where no implicit synchronisation can stand in for the fence.
CLGL_TEST_P(Fence, HoldsAnAcquireBack, object_kinds(), covers("SYNC-26")) {
  const SharedObject object(compute(), param);
  const GlObject source(source_kind_for(param), Seed::second);
  const SlowGl slow;
  slow.copy(source, object);
  const gl::Fence fence;
  const auto event = event_of(fence);
  on_threads(1, [&](std::size_t) {
    ASSERT_CL_SUCCESS(clEnqueueAcquireGLObjects(queue(), 1, object.address(), 1, event.address(), nullptr));
    EXPECT_BYTES(object.read_in_cl(), source.content());
    EXPECT_CL_SUCCESS(clEnqueueReleaseGLObjects(queue(), 1, object.address(), 0, nullptr, nullptr));
    finish();
  });
}

CLGL_TEST(Fence, EventIsOnlyForAnAcquire, covers("SYNC-27")) {
  const gl::Fence fence;
  expect_other_commands_to_refuse(compute(), event_of(fence));
}

CLGL_TEST(Fence, NeverFlushed, observes("SYNC-28"), may_hang()) {
  const GlObject busy(ObjectKind::renderbuffer);
  busy.write_in_gl(busy.content());
  GLsync unflushed = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  observe(clWaitForEvents(1, event_of(unflushed).address()));
  glDeleteSync(unflushed);
}

}  // namespace clgl
