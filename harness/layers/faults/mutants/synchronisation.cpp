// Mutants of the wait after a release, and of the events of fences.
#include <GL/glcorearb.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "faults/application_gl.hpp"
#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

// No GL context is current on a new thread, so the driver below does not wait there.
cl_int release_without_waiting(auto... arguments) {
  return std::async(std::launch::async, next.clEnqueueReleaseGLObjects, arguments...).get();
}

void release_event_complete_at_once(Table& table) {
  table.clEnqueueReleaseGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                                       const cl_event* waits, cl_event* event) {
    const cl_int status = release_without_waiting(queue, count, list, wait_count, waits, nullptr);
    if (status != CL_SUCCESS || !event) return status;
    *event = next.clCreateUserEvent(context_of(queue), nullptr);
    return next.clSetUserEventStatus(*event, CL_COMPLETE);
  };
}

void finish_after_release_only_flushes(Table& table) {
  static std::atomic<bool> has_released;
  table.clEnqueueReleaseGLObjects = [](auto... arguments) {
    has_released = true;
    return release_without_waiting(arguments...);
  };
  table.clFinish = [](cl_command_queue queue) {
    return (has_released.exchange(false) ? next.clFlush : next.clFinish)(queue);
  };
}

// These mutants know one fence at a time.
std::atomic<cl_event> last_event;
std::atomic<GLsync> last_sync;
std::atomic<bool> was_waited_for;

bool is_of_a_fence(cl_event event) {
  return event && event == last_event &&
         ask<cl_command_type>(next.clGetEventInfo, event, CL_EVENT_COMMAND_TYPE) == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR;
}

void remember_fences(Table& table) {
  table.clCreateEventFromGLsyncKHR = [](cl_context context, cl_GLsync sync, cl_int* error) -> cl_event {
    last_sync = sync;
    was_waited_for = false;
    return last_event = next.clCreateEventFromGLsyncKHR(context, sync, error);
  };
}

void fence_needs_an_error_code(Table& table) {
  table.clCreateEventFromGLsyncKHR = [](cl_context context, cl_GLsync sync, cl_int* error) {
    return error ? next.clCreateEventFromGLsyncKHR(context, sync, error) : nullptr;
  };
}

void fence_updated_only_in_a_wait(Table& table) {
  remember_fences(table);
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int>(
      table, [](cl_event event, cl_int& status) {
        if (is_of_a_fence(event) && !was_waited_for) status = CL_SUBMITTED;
      });
  table.clWaitForEvents = [](cl_uint count, const cl_event* events) {
    if (events && std::any_of(events, events + count, is_of_a_fence)) was_waited_for = true;
    return next.clWaitForEvents(count, events);
  };
}

void fence_calls_back_at_once(Table& table) {
  remember_fences(table);
  table.clSetEventCallback = [](cl_event event, cl_int when, auto notify, void* data) -> cl_int {
    if (!is_of_a_fence(event)) return next.clSetEventCallback(event, when, notify, data);
    notify(event, when, data);
    return CL_SUCCESS;
  };
}

void fence_event_not_retainable(Table& table) {
  remember_fences(table);
  table.clRetainEvent = [](cl_event event) {
    return is_of_a_fence(event) ? CL_INVALID_EVENT : next.clRetainEvent(event);
  };
}

void fence_event_fails_without_its_sync(Table& table) {
  remember_fences(table);
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int>(
      table, [](cl_event event, cl_int& status) {
        const auto is_sync = reinterpret_cast<PFNGLISSYNCPROC>(loaded_gl_function("glIsSync"));
        if (is_of_a_fence(event) && is_sync && is_sync(last_sync) == GL_FALSE) status = CL_INVALID_GL_OBJECT;
      });
}

void fence_event_deletes_its_sync(Table& table) {
  remember_fences(table);
  table.clReleaseEvent = [](cl_event event) {
    const auto delete_sync = reinterpret_cast<PFNGLDELETESYNCPROC>(loaded_gl_function("glDeleteSync"));
    if (is_of_a_fence(event) && delete_sync) delete_sync(last_sync);
    return next.clReleaseEvent(event);
  };
}

const bool added = add_mutants({
    {"release-event-complete-at-once", release_event_complete_at_once},
    {"finish-after-release-only-flushes", finish_after_release_only_flushes},
    {"fence-needs-an-error-code", fence_needs_an_error_code},
    {"fence-updated-only-in-a-wait", fence_updated_only_in_a_wait},
    {"fence-calls-back-at-once", fence_calls_back_at_once},
    {"fence-event-not-retainable", fence_event_not_retainable},
    {"fence-event-fails-without-its-sync", fence_event_fails_without_its_sync},
    {"fence-event-deletes-its-sync", fence_event_deletes_its_sync},
});

}  // namespace
}  // namespace clgl::reference
