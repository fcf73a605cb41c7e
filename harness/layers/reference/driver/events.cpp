// cl_khr_gl_event, and the command types of the driver's events. A fence's event is a user event underneath.
#include <chrono>
#include <thread>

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
  if (context && !is_reference(context)) return next.clCreateEventFromGLsyncKHR(context, fence, error);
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

cl_int CL_API_CALL get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value, size_t* size) {
  const auto record = name == CL_EVENT_COMMAND_TYPE ? records().events.find(event) : nullptr;
  if (!record) return next.clGetEventInfo(event, name, capacity, value, size);
  return Reply{capacity, value, size}.with(record->type);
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
  table.clSetUserEventStatus = set_user_event_status;
}

}  // namespace clgl::reference
