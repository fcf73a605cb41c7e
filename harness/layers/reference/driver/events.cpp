// cl_khr_gl_event, and the command types of the driver's events. A fence's event is a user event underneath.
#include <chrono>
#include <thread>
#include <tuple>

#include "layer/background.hpp"
#include "layer/host_access.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"

namespace clgl::reference {
namespace {

// GL lets nobody hold a reference to a fence, and the application may delete it at once. So a second fence is set in
// the caller's context, which comes after the first if that context made it.
class FenceWatch {
 public:
  FenceWatch(std::shared_ptr<ShareGroup> group, GLsync fence) : group_(std::move(group)), fence_(fence) {
    if (const Gl* gl = group_->callers_gl()) {
      stand_in_ = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl->Flush();
    }
  }

  ~FenceWatch() {
    error_code_of([&] { group_->run([&](const Gl& gl) { gl.DeleteSync(stand_in_); }); });
  }

  // Polls, because a wait would hold up the copies that use the same thread.
  bool has_signalled() const {
    GLenum state = GL_WAIT_FAILED;
    group_->run([&](const Gl& gl) {
      state = gl.ClientWaitSync(fence_, 0, 0);
      if (state == GL_WAIT_FAILED) state = gl.ClientWaitSync(stand_in_, 0, 0);
    });
    return state != GL_TIMEOUT_EXPIRED;
  }

 private:
  std::shared_ptr<ShareGroup> group_;
  GLsync fence_;
  GLsync stand_in_ = nullptr;
};

void complete_when_signalled(std::unique_ptr<FenceWatch> watch, Event event) {
  const cl_int status = error_code_of([&] {
    while (!watch->has_signalled()) std::this_thread::sleep_for(std::chrono::microseconds(500));
  });
  watch.reset();  // Once the event completes, the application may close the display.
  next.clSetUserEventStatus(event.get(), status);
}

cl_event CL_API_CALL event_from_fence(cl_context context, cl_GLsync fence, cl_int* error) {
  if (is_foreign(context)) return next.clCreateEventFromGLsyncKHR(context, fence, error);
  return created(error, [&] {
    const auto group = share_group_of(context);
    require(fence, CL_INVALID_GL_OBJECT);
    bool valid = false;
    if (const Gl* gl = group->callers_gl()) gl->Flush();
    group->run([&](const Gl& gl) { valid = gl.IsSync(fence); });
    require(valid, CL_INVALID_GL_OBJECT);

    auto watch = std::make_unique<FenceWatch>(group, fence);
    Event event(checked(next.clCreateUserEvent, context));
    if (watch->has_signalled()) {
      check(next.clSetUserEventStatus(event.get(), CL_COMPLETE));
    } else {
      in_background([watch = std::move(watch), held = retained(event.get())]() mutable {
        complete_when_signalled(std::move(watch), std::move(held));
      });
    }
    records().events.add(event.get(), std::make_shared<EventRecord>(EventRecord{CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR}));
    tracker().record_fence_event(event.get());
    return event.release();
  });
}

// The base takes an acquire or release for complete even if a copy failed. So the three ways to ask are answered here.
WorkStatus copies_of(cl_event event) {
  const auto record = records().events.find(event);
  return record ? record->copies : nullptr;
}

cl_int true_status(cl_int status_below, const WorkStatus& copies) {
  return status_below == CL_COMPLETE && copies ? copies->load() : status_below;
}

cl_int CL_API_CALL get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value, size_t* size) {
  const auto record = records().events.find(event);
  const Reply reply{capacity, value, size};
  if (record && name == CL_EVENT_COMMAND_TYPE) return reply.with(record->type);
  if (record && name == CL_EVENT_COMMAND_EXECUTION_STATUS) {
    cl_int status = CL_QUEUED;
    const cl_int asked = next.clGetEventInfo(event, name, sizeof status, &status, nullptr);
    return asked == CL_SUCCESS ? reply.with(true_status(status, record->copies)) : asked;
  }
  return next.clGetEventInfo(event, name, capacity, value, size);
}

cl_int CL_API_CALL wait_for_events(cl_uint count, const cl_event* events) {
  const cl_int waited = next.clWaitForEvents(count, events);
  if (waited != CL_SUCCESS) return waited;
  for (cl_event event : WaitList(events, count)) {
    if (true_status(CL_COMPLETE, copies_of(event)) < 0) return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  }
  return CL_SUCCESS;
}

struct EventCallback {
  void(CL_CALLBACK* notify)(cl_event, cl_int, void*);
  void* user_data;
  WorkStatus copies;

  static void CL_CALLBACK call(cl_event event, cl_int status, void* argument) {
    const std::unique_ptr<EventCallback> callback(static_cast<EventCallback*>(argument));
    callback->notify(event, true_status(status, callback->copies), callback->user_data);
  }
};

cl_int CL_API_CALL set_event_callback(cl_event event, cl_int when, decltype(EventCallback::notify) notify,
                                      void* user_data) {
  const WorkStatus copies = copies_of(event);
  if (!copies || !notify || when != CL_COMPLETE) return next.clSetEventCallback(event, when, notify, user_data);
  return error_code_of([&] {
    auto callback = std::make_unique<EventCallback>(EventCallback{notify, user_data, copies});
    check(next.clSetEventCallback(event, when, EventCallback::call, callback.get()));
    std::ignore = callback.release();
  });
}

bool is_fence_event(cl_event event) {
  const auto record = records().events.find(event);
  return record && record->type == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR;
}

cl_int CL_API_CALL set_user_event_status(cl_event event, cl_int status) {
  return is_fence_event(event) ? CL_INVALID_EVENT : next.clSetUserEventStatus(event, status);
}

}  // namespace

WaitList valid_wait_list(cl_context context, cl_uint count, const cl_event* events) {
  require((count == 0) == (events == nullptr), CL_INVALID_EVENT_WAIT_LIST);
  const WaitList wait_list(events, count);
  for (cl_event event : wait_list) {
    require(event, CL_INVALID_EVENT_WAIT_LIST);
    require(context_of(event) == context, CL_INVALID_CONTEXT);
  }
  return wait_list;
}

void install_events(Table& table) {
  table.clCreateEventFromGLsyncKHR = event_from_fence;
  table.clGetEventInfo = get_event_info;
  table.clWaitForEvents = wait_for_events;
  table.clSetEventCallback = set_event_callback;
  table.clSetUserEventStatus = set_user_event_status;
}

}  // namespace clgl::reference
