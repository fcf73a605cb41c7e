// cl_khr_egl_event. An EGL fence's event is a user event underneath.
#include <algorithm>
#include <chrono>
#include <thread>

#include "layer/background.hpp"
#include "layer/host_access.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/egl.hpp"
#include "reference/driver/records.hpp"
#include "reference/gl/egl.hpp"

namespace clgl::reference {
namespace {

// EGL lets nobody hold a reference to a fence, and the application may destroy it at once. So a second fence is set in
// the caller's context, which comes after the first if that context made it.
class EglFenceWatch {
 public:
  EglFenceWatch(EGLDisplay display, EGLSync fence) : display_(display), watched_(fence) {
    if (eglGetCurrentDisplay() != display) return;
    stand_in_ = eglCreateSync(display, EGL_SYNC_FENCE, nullptr);
    eglClientWaitSync(display, stand_in_, EGL_SYNC_FLUSH_COMMANDS_BIT, 0);
  }
  EglFenceWatch(const EglFenceWatch&) = delete;
  EglFenceWatch& operator=(const EglFenceWatch&) = delete;
  ~EglFenceWatch() {
    if (stand_in_) eglDestroySync(display_, stand_in_);
  }

  // Polls, because some releases of Mesa keep the display locked during a wait.
  bool has_signalled() {
    EGLint state = eglClientWaitSync(display_, watched_, 0, 0);
    if (state == EGL_FALSE) state = eglClientWaitSync(display_, watched_ = stand_in_, 0, 0);
    return state != EGL_TIMEOUT_EXPIRED;
  }

 private:
  EGLDisplay display_;
  EGLSync watched_;
  EGLSync stand_in_ = EGL_NO_SYNC;
};

// EGL looks a handle up before it uses it, so any value can be tried.
bool is_a_fence_of(EGLDisplay display, EGLSync sync) {
  EGLAttrib type = 0;
  return sync && eglGetSyncAttrib(display, sync, EGL_SYNC_TYPE, &type) && type == EGL_SYNC_FENCE;
}

cl_event CL_API_CALL event_from_egl_fence(cl_context context, CLeglSyncKHR fence, CLeglDisplayKHR display,
                                          cl_int* error) {
  if (is_foreign(context)) return next.clCreateEventFromEGLSyncKHR(context, fence, display, error);
  return created(error, [&] {
    share_group_of(context);  // The extension asks for a context that shares with GL, and makes no use of it.
    require(is_a_fence_of(display, fence), CL_INVALID_EGL_OBJECT_KHR);
    auto watch = std::make_unique<EglFenceWatch>(display, fence);
    Event event(checked(next.clCreateUserEvent, context));
    if (watch->has_signalled()) {
      check(next.clSetUserEventStatus(event.get(), CL_COMPLETE));
    } else {
      in_background([watch = std::move(watch), held = retained(event.get())]() mutable {
        while (!watch->has_signalled()) std::this_thread::sleep_for(std::chrono::microseconds(500));
        watch.reset();  // Once the event completes, the application may close the display.
        next.clSetUserEventStatus(held.get(), CL_COMPLETE);
      });
    }
    records().events.add(event.get(), std::make_shared<EventRecord>(EventRecord{CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR}));
    tracker().record_fence_event(event.get());
    return event.release();
  });
}

Table below_egl_events;

// The checks keep the event of any fence out of this call, but that of an EGL fence may hold a release back. So a
// marker takes its place.
cl_int CL_API_CALL release_gl_objects_after_egl_fences(cl_command_queue queue, cl_uint count, const cl_mem* list,
                                                       cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (!queue || !waits || std::none_of(waits, waits + wait_count, is_egl_fence_event))
    return below_egl_events.clEnqueueReleaseGLObjects(queue, count, list, wait_count, waits, event);
  return error_code_of([&] {
    std::vector<Event> markers;
    std::vector<cl_event> replaced;
    for (cl_event each : valid_wait_list(context_of(queue), wait_count, waits)) {
      if (is_egl_fence_event(each))
        markers.push_back(std::move(enqueue_host_access(queue, {}, {&each, 1}).events.back()));
      replaced.push_back(is_egl_fence_event(each) ? markers.back().get() : each);
    }
    check(below_egl_events.clEnqueueReleaseGLObjects(queue, count, list, wait_count, replaced.data(), event));
  });
}

}  // namespace

bool is_egl_fence_event(cl_event event) {
  const auto record = records().events.find(event);
  return record && record->type == CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR;
}

void install_egl_events(Table& table) {
  below_egl_events = table;
  table.clCreateEventFromEGLSyncKHR = event_from_egl_fence;
  table.clEnqueueReleaseGLObjects = release_gl_objects_after_egl_fences;
  table.clSetUserEventStatus = [](cl_event event, cl_int status) {
    return is_egl_fence_event(event) ? CL_INVALID_EVENT : below_egl_events.clSetUserEventStatus(event, status);
  };
}

}  // namespace clgl::reference
