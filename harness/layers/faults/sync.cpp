#include <algorithm>
#include <chrono>
#include <future>
#include <thread>

#include "faults/damage.hpp"
#include "faults/fault.hpp"
#include "faults/hidden_extensions.hpp"
#include "layer/host_access.hpp"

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
      error_code_of([&] { enqueue_host_access(queue, {&pause, 1}, {}); });
    }
    return call_away_from_gl<&Table::clEnqueueReleaseGLObjects>(queue, count, list, rest...);
  };
}

// Without that extension, acquire and release need not synchronise with GL.
void no_gl_event(Table& table) {
  hide_extensions(table, {"cl_khr_gl_event"});
  acquire_skips_gl_wait(table);
  release_skips_cl_wait(table);
}

bool is_pending_fence(cl_event event) {
  return event &&
         ask<cl_command_type>(next.clGetEventInfo, event, CL_EVENT_COMMAND_TYPE) ==
             CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR &&
         ask<cl_int>(next.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_SUBMITTED;
}

void fence_signals_early(Table& table) {
  const auto complete_it = [](cl_event event, cl_int& status) {
    if (is_pending_fence(event)) status = CL_COMPLETE;
  };
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int>(table, complete_it);
  table.clWaitForEvents = [](cl_uint count, const cl_event* events) {
    return count == 1 && events && is_pending_fence(*events) ? CL_SUCCESS : next.clWaitForEvents(count, events);
  };
}

// llvmpipe makes a read wait for all flushed drawing, so dropping the fence would not show. Zeros stand for the stale
// data.
void acquire_ignores_fence(Table& table) {
  table.clEnqueueAcquireGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                                       const cl_event* waits, cl_event* event) {
    const bool too_early = waits && std::any_of(waits, waits + wait_count, is_pending_fence);
    const cl_int status = next.clEnqueueAcquireGLObjects(queue, count, list, wait_count, waits, event);
    if (status == CL_SUCCESS && too_early)
      enqueue_damage({[](cl_mem) { return true; }, zero_contents}, queue, count, list, 0, nullptr);
    return status;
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
      {"acquire-skips-gl-wait", acquire_skips_gl_wait},
      {"release-skips-cl-wait", release_skips_cl_wait},
      {"fence-signals-early", fence_signals_early},
      {"acquire-ignores-fence", acquire_ignores_fence},
      {"fence-event-is-user-event", fence_event_is_user_event},
      {"legal-no-gl-event", no_gl_event},
  };
}

}  // namespace clgl::reference
