// Events made from EGL fences.

#include "egl_image/egl_test.hpp"
#include "support/events.hpp"
#include "support/slow_gl.hpp"
#include "support/threads.hpp"

namespace clgl {
namespace {

// A fence's event may hold back the acquire and the release of either extension.
Cases<RouteName> routes_with_fences() {
  return {{"egl_image", RouteName::egl_image}, {"gl_object", RouteName::gl_sharing, needs(need::sharing())}};
}

}  // namespace

// The extension asks for a context that shares with GL. A driver that has none is tried with an ordinary context, which
// it may refuse.
struct EglFence : EglTest {
  SharingCompute& compute() override {
    if (!shares_with_gl()) return EglTest::compute();
    if (!with_gl_) with_gl_.emplace(route(), device(), cl::Context::borrow(session().sharing(winsys()).context()));
    return *with_gl_;
  }
  SharingCompute& compute_for(RouteName name) {
    return name == RouteName::egl_image ? compute() : session().sharing(winsys(), name);
  }
  bool shares_with_gl() { return facts().winsys.at(winsys()).shares(RouteName::gl_sharing); }

  gl::EglSync make_fence() { return gl::EglSync(gl_context()); }

  cl_event try_event(CLeglSyncKHR sync, CLeglDisplayKHR display) {
    auto* const event = clCreateEventFromEGLSyncKHR(context(), sync, display, errcode());
    if (cl::last_errcode() == CL_INVALID_CONTEXT && !shares_with_gl())
      skip("the driver takes an EGL fence only in a context that shares with GL, as it must, and has no such context");
    return event;
  }
  cl::Event event_of(const gl::EglSync& fence) { return created(try_event(fence, fence.display())); }

 private:
  std::optional<SharingCompute> with_gl_;
};

CLGL_TEST(EglFence, BecomesAnEvent, covers("EGL-52")) { expect_to_complete(event_of(make_fence())); }

CLGL_TEST(EglFence, MayComeFromAnUnrelatedContext, covers("EGL-52")) {
  const auto unrelated = gl::make_context(winsys());
  const gl::Bound bound(*unrelated, &gl_context());
  const gl::EglSync fence(*unrelated);
  gl_context().bind();
  expect_to_complete(event_of(fence));
}

CLGL_TEST(EglFence, RejectsANullContext, covers("EGL-53")) {
  const auto fence = make_fence();
  EXPECT_CL_ERROR(clCreateEventFromEGLSyncKHR(nullptr, fence, fence.display(), errcode()), CL_INVALID_CONTEXT);
}

CLGL_TEST(EglFence, RejectsAnOrdinaryContext, covers("EGL-54"), needs(need::sharing()), may_corrupt()) {
  const auto fence = make_fence();
  EXPECT_CL_ERROR(clCreateEventFromEGLSyncKHR(plain().context(), fence, fence.display(), errcode()),
                  CL_INVALID_CONTEXT);
}

CLGL_TEST(EglFence, RejectsANullSync, covers("EGL-55"), may_corrupt()) {
  EXPECT_CL_ERROR(try_event(nullptr, gl::egl_display_of(gl_context())), CL_INVALID_EGL_OBJECT_KHR);
}

CLGL_TEST(EglFence, RejectsADestroyedSync, covers("EGL-55"), may_corrupt()) {
  auto fence = make_fence();
  CLeglSyncKHR stale = fence;
  glFinish();
  fence.destroy();
  EXPECT_CL_ERROR(try_event(stale, fence.display()), CL_INVALID_EGL_OBJECT_KHR);
}

CLGL_TEST(EglFence, RejectsASyncOfAnotherDisplay, covers("EGL-55"), may_corrupt()) {
  const auto other = gl_context().other_display();
  if (!other) skip("there is no second EGL display");
  EXPECT_CL_ERROR(try_event(make_fence(), reinterpret_cast<CLeglDisplayKHR>(other->bits())), CL_INVALID_EGL_OBJECT_KHR);
}

CLGL_TEST(EglFence, WithAReusableSync, observes("EGL-56"), may_hang(), isolated()) {
  const gl::EglSync reusable(gl_context(), gl::EglSync::Type::reusable);
  observe(try_event(reusable, reusable.display()));
}

CLGL_TEST(EglFence, EventHasNoQueue, covers("EGL-57")) {
  EXPECT_EQ(info<cl_command_queue>(event_of(make_fence()), CL_EVENT_COMMAND_QUEUE), cl_command_queue{});
}

CLGL_TEST(EglFence, EventHasItsOwnType, covers("EGL-58")) {
  EXPECT_EQ(info<cl_command_type>(event_of(make_fence()), CL_EVENT_COMMAND_TYPE),
            cl_command_type{CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR})
      << cl_names("CL_EVENT_COMMAND_TYPE");
}

CLGL_TEST(EglFence, EventIsSubmittedUntilItSignals, covers("EGL-59")) {
  const SlowGl slow;
  slow.keep_busy();
  const auto fence = make_fence();
  const auto event = event_of(fence);
  cl_int status = status_within(event, std::chrono::seconds(1));
  if (status == CL_SUBMITTED) {
    glFinish();
    status = status_within(event, std::chrono::seconds(5));
  }
  const bool is_signalled = fence.is_signalled();
  ASSERT_EQ(status, CL_COMPLETE) << status_names();
  notes::in_c(is_signalled, "is_signalled($0)", {fence});
  EXPECT_TRUE(is_signalled) << "the event was complete before the fence";
}

CLGL_TEST(EglFence, EventIsCountedLikeAnyOther, covers("EGL-60")) {
  const auto fence = make_fence();
  auto event = event_of(fence);
  ASSERT_CL_SUCCESS(clRetainEvent(event));
  ASSERT_CL_SUCCESS(clReleaseEvent(event));
  expect_to_complete(event);
  EXPECT_CL_SUCCESS(clReleaseEvent(event.give_up()));
  EXPECT_TRUE(notes::in_c(fence.is_signalled(), "is_signalled($0)", {fence})) << "the fence went with its event";
}

CLGL_TEST(EglFence, EventOutlivesTheSync, covers("EGL-61")) {
  const SlowGl slow;
  slow.keep_busy();
  auto fence = make_fence();
  const auto event = event_of(fence);
  fence.destroy();
  expect_to_complete(event);
}

// On a thread with no GL context, where no implicit synchronisation can stand in for the fence.
CLGL_TEST_P(EglFence, HoldsAnAcquireBack, routes_with_fences(), covers("EGL-62")) {
  auto& sharing = compute_for(param);
  const SharedObject object(sharing, ObjectKind::texture, Seed::first, CL_MEM_READ_ONLY);
  const GlObject source(ObjectKind::texture, Seed::second);
  const SlowGl slow;
  slow.copy(source, object);
  const auto fence = make_fence();
  const auto event = event_of(fence);
  on_threads(1, [&](std::size_t) {
    ASSERT_CL_SUCCESS(sharing.enqueue_acquire(object, {event.address(), 1}));
    EXPECT_BYTES(object.read_in_cl(), source.content());
    EXPECT_CL_SUCCESS(sharing.enqueue_release(object));
    check(clFinish(sharing.queue()));
  });
}

CLGL_TEST_P(EglFence, HoldsAReleaseBack, routes_with_fences(), covers("EGL-63")) {
  auto& sharing = compute_for(param);
  const SharedObject object(sharing, ObjectKind::texture, Seed::first, CL_MEM_READ_ONLY);
  const SlowGl slow;
  check(sharing.enqueue_acquire(object));
  slow.keep_busy();
  const auto fence = make_fence();
  const auto event = event_of(fence);
  const cl_int status = sharing.enqueue_release(object, {event.address(), 1});
  EXPECT_CL_SUCCESS(status);
  if (status != CL_SUCCESS) check(sharing.enqueue_release(object));
  check(clFinish(sharing.queue()));
  EXPECT_TRUE(notes::in_c(status != CL_SUCCESS || fence.is_signalled(), "is_signalled($0)", {fence}))
      << "the release was done before the fence";
}

CLGL_TEST(EglFence, EventIsOnlyForHandovers, covers("EGL-64")) {
  const auto fence = make_fence();
  expect_other_commands_to_refuse(compute(), event_of(fence));
}

CLGL_TEST(EglFence, InAWaitOfTheHost, observes("EGL-65"), may_hang()) {
  const auto fence = make_fence();
  observe(clWaitForEvents(1, event_of(fence).address()));
}

}  // namespace clgl
