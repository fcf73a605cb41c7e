// Queues and events, and each way in which the host learns that a command is complete.
#include <tuple>

#include "layer/queries.hpp"
#include "watch/calls.hpp"
#include "watch/cl_watch.hpp"

namespace clgl::watch {
namespace {

using checks::Past;

void record_queue(cl_command_queue queue) {
  const auto properties =
      reference::ask<cl_command_queue_properties>(next.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
  cl_context context = reference::context_of(queue);
  if (context)
    Locked()->queues.record_queue(queue, context, (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0);
}

template <auto entry>
constexpr auto create_watched_queue = [](auto... arguments) {
  cl_command_queue queue = (next.*entry)(arguments...);
  if (queue) record_queue(queue);
  return queue;
};

// Any result counts, since a command that has failed has ended too.
cl_int CL_API_CALL watch_finish(cl_command_queue handle) {
  Past enqueued;
  {
    const Locked state;
    if (const checks::Queue* queue = state->queues.find(handle)) enqueued = queue->enqueued;
  }
  const cl_int status = next.clFinish(handle);
  const Locked state;
  enqueued.complete();
  return status;
}

void record_complete(cl_event event) { Locked()->queues.past_of(event).complete(); }

cl_int CL_API_CALL watch_wait(cl_uint count, const cl_event* events) {
  const cl_int status = next.clWaitForEvents(count, events);
  for (cl_event event : reference::WaitList(events, events ? count : 0)) record_complete(event);
  return status;
}

cl_int CL_API_CALL watch_event_query(cl_event event, cl_event_info name, size_t capacity, void* value, size_t* size) {
  const cl_int status = next.clGetEventInfo(event, name, capacity, value, size);
  const bool gives_state = status == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && value;
  if (gives_state && *static_cast<cl_int*>(value) <= CL_COMPLETE) record_complete(event);
  return status;
}

struct ProgramsCallback {
  void(CL_CALLBACK* notify)(cl_event, cl_int, void*);
  void* user_data;
  Past past;  // The program may release the event at once.

  static void CL_CALLBACK call(cl_event event, cl_int status, void* argument) {
    const std::unique_ptr<ProgramsCallback> callback(static_cast<ProgramsCallback*>(argument));
    {
      const Locked state;
      callback->past.complete();
    }
    const CallInProgress in_the_program(nullptr);
    callback->notify(event, status, callback->user_data);
  }
};

cl_int CL_API_CALL watch_callback(cl_event event, cl_int when, decltype(ProgramsCallback::notify) notify,
                                  void* user_data) {
  if (!notify || when != CL_COMPLETE) return next.clSetEventCallback(event, when, notify, user_data);
  auto callback =
      std::make_unique<ProgramsCallback>(ProgramsCallback{notify, user_data, Locked()->queues.past_of(event)});
  const cl_int status = next.clSetEventCallback(event, when, ProgramsCallback::call, callback.get());
  if (status == CL_SUCCESS) std::ignore = callback.release();
  return status;
}

void record_fence_event(State& state, cl_event event, const void* fence) {
  const auto found = state.gl.fences.find(fence);
  if (found != state.gl.fences.end()) state.queues.record_event(event, found->second);
}

}  // namespace

void meet_queue(cl_command_queue queue) {
  const bool is_new = queue && !Locked()->queues.find(queue);
  if (is_new) record_queue(queue);
}

void watch_waits(Table& table) {
  table.clCreateCommandQueue = create_watched_queue<&Table::clCreateCommandQueue>;
  table.clCreateCommandQueueWithProperties = create_watched_queue<&Table::clCreateCommandQueueWithProperties>;
  table.clRetainCommandQueue = [](cl_command_queue queue) {
    Locked()->queues.record_retain(queue);
    return next.clRetainCommandQueue(queue);
  };
  table.clReleaseCommandQueue = [](cl_command_queue queue) {
    Locked()->queues.record_release(queue);
    return next.clReleaseCommandQueue(queue);
  };
  table.clFinish = watch_finish;
  table.clWaitForEvents = watch_wait;
  table.clGetEventInfo = watch_event_query;
  table.clSetEventCallback = watch_callback;
  table.clGetEventProfilingInfo = [](cl_event event, auto... rest) {
    const cl_int status = next.clGetEventProfilingInfo(event, rest...);
    if (status == CL_SUCCESS) record_complete(event);
    return status;
  };
  table.clCreateUserEvent = [](auto... arguments) {
    cl_event event = next.clCreateUserEvent(arguments...);
    if (event) Locked()->queues.record_user_event(event);
    return event;
  };
  table.clSetUserEventStatus = [](cl_event event, cl_int status) {
    record_complete(event);
    return next.clSetUserEventStatus(event, status);
  };
  table.clCreateEventFromGLsyncKHR = [](cl_context context, cl_GLsync fence, cl_int* error) {
    cl_event event = next.clCreateEventFromGLsyncKHR(context, fence, error);
    if (!event) return event;
    const Locked state;
    record_fence_event(*state, event, fence);
    state->tracker.record_fence_event(event);
    return event;
  };
  table.clCreateEventFromEGLSyncKHR = [](cl_context context, CLeglSyncKHR fence, auto... rest) {
    cl_event event = next.clCreateEventFromEGLSyncKHR(context, fence, rest...);
    if (event) record_fence_event(*Locked(), event, fence);
    return event;
  };
  table.clRetainEvent = [](cl_event event) {
    Locked()->queues.record_retain(event);
    Locked()->tracker.record_retain(event);
    return next.clRetainEvent(event);
  };
  table.clReleaseEvent = [](cl_event event) {
    Locked()->queues.record_release(event);
    Locked()->tracker.record_release(event);
    return next.clReleaseEvent(event);
  };
}

}  // namespace clgl::watch
