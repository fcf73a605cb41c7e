#include <chrono>
#include <future>
#include <thread>

#include "reference/faults/fault.hpp"
#include "reference/layer/host_access.hpp"

namespace clgl::reference {
namespace {

// No GL context is current on a new thread, so the driver below does not synchronise with GL.
template <auto entry>
cl_int call_away_from_gl(auto... arguments) {
  return std::async(std::launch::async, next.*entry, arguments...).get();
}

void acquire_skips_gl_wait(Table& table) {
  table.clEnqueueAcquireGLObjects = [](auto... arguments) {
    return call_away_from_gl<&Table::clEnqueueAcquireGLObjects>(arguments...);
  };
}

// The pause makes GL win the race even when the kernels before it are short.
void release_skips_cl_wait(Table& table) {
  table.clEnqueueReleaseGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    if (queue && count > 0 && list && gl_type_of(list[0])) {
      const HostAccess pause{list[0], CL_MAP_READ,
                             [](const Mapping&) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }};
      status_of([&] { enqueue_host_access(queue, {&pause, 1}, {}); });
    }
    return call_away_from_gl<&Table::clEnqueueReleaseGLObjects>(queue, count, list, rest...);
  };
}

void fence_signals_early(Table& table) {
  table.clCreateEventFromGLsyncKHR = [](cl_context context, cl_GLsync fence, cl_int* error) {
    return created(error, [&] {
      const Event honest(checked(next.clCreateEventFromGLsyncKHR, context, fence));
      cl_event event = checked(next.clCreateUserEvent, context);
      next.clSetUserEventStatus(event, CL_COMPLETE);
      return event;
    });
  };
}

void fence_event_is_user_event(Table& table) {
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_TYPE, cl_uint>(table, [](cl_event, cl_command_type& type) {
    if (type == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR) type = CL_COMMAND_USER;
  });
}

}  // namespace

Faults sync_faults() {
  return {
      {"acquire-skips-gl-wait", "Acquires without waiting for the thread's GL commands", acquire_skips_gl_wait},
      {"release-skips-cl-wait", "Lets GL commands run ahead of a release", release_skips_cl_wait},
      {"fence-signals-early", "Completes a fence's event at once", fence_signals_early},
      {"fence-event-is-user-event", "Gives a fence's event the type of a user event", fence_event_is_user_event},
  };
}

}  // namespace clgl::reference
