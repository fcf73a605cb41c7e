#include <algorithm>

#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

template <auto entry>
void take_first_object_only(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, auto... rest) {
    return (next.*entry)(queue, std::min<cl_uint>(count, 1), rest...);
  };
}

void only_first_object_shared(Table& table) {
  take_first_object_only<&Table::clEnqueueAcquireGLObjects>(table);
  take_first_object_only<&Table::clEnqueueReleaseGLObjects>(table);
}

void acquire_accepts_ordinary_buffer(Table& table) {
  table.clEnqueueAcquireGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    const cl_int status = next.clEnqueueAcquireGLObjects(queue, count, list, rest...);
    return status == CL_INVALID_GL_OBJECT ? next.clEnqueueMarkerWithWaitList(queue, rest...) : status;
  };
}

void acquire_event_is_marker(Table& table) {
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_TYPE, cl_uint>(table, [](cl_event, cl_command_type& type) {
    if (type == CL_COMMAND_ACQUIRE_GL_OBJECTS) type = CL_COMMAND_MARKER;
  });
}

}  // namespace

Faults acquire_faults() {
  return {
      {"acquire-ignores-wait-list", ignore_wait_list<&Table::clEnqueueAcquireGLObjects>},
      {"release-ignores-wait-list", ignore_wait_list<&Table::clEnqueueReleaseGLObjects>},
      {"only-first-object-shared", only_first_object_shared},
      {"acquire-accepts-ordinary-buffer", acquire_accepts_ordinary_buffer},
      {"acquire-event-is-marker", acquire_event_is_marker},
  };
}

}  // namespace clgl::reference
