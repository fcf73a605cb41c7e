// Mutants of acquiring and releasing, and of the queries about a shared object.
#include <algorithm>
#include <atomic>

#include "faults/egl.hpp"
#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

constexpr auto acquire_entry = &Table::clEnqueueAcquireGLObjects;
constexpr auto release_entry = &Table::clEnqueueReleaseGLObjects;

std::atomic<cl_command_queue> acquiring_queue;

template <auto entry, cl_uint refused_count>
void count_refused(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, auto... rest) {
    return count == refused_count ? CL_INVALID_VALUE : (next.*entry)(queue, count, rest...);
  };
}

template <auto entry>
void last_object_left_out(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, auto... rest) {
    return (next.*entry)(queue, count > 1 ? count - 1 : count, rest...);
  };
}

// The event waits as it should, and the copy does not.
template <auto entry>
void copies_early(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... waits_and_event) {
    const cl_int status = (next.*entry)(queue, count, list, 0, nullptr, nullptr);
    return status == CL_SUCCESS ? next.clEnqueueMarkerWithWaitList(queue, waits_and_event...) : status;
  };
}

template <auto entry>
void waits_for_first_event_only(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count, auto... rest) {
    return (next.*entry)(queue, count, list, std::min<cl_uint>(wait_count, 1), rest...);
  };
}

template <auto entry>
void refusal_leaves_event(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                    const cl_event* waits, cl_event* event) {
    const cl_int status = (next.*entry)(queue, count, list, wait_count, waits, event);
    if (status != CL_SUCCESS && event) next.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
    return status;
  };
}

template <cl_command_type type>
void event_stays_running(Table& table) {
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int>(
      table, [](cl_event event, cl_int& status) {
        if (ask<cl_command_type>(next.clGetEventInfo, event, CL_EVENT_COMMAND_TYPE) == type) status = CL_RUNNING;
      });
}

void release_event_is_acquire(Table& table) {
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_TYPE, cl_uint>(table, [](cl_event, cl_command_type& type) {
    if (type == CL_COMMAND_RELEASE_GL_OBJECTS) type = CL_COMMAND_ACQUIRE_GL_OBJECTS;
  });
}

template <auto entry, auto acquire = acquire_entry>
void only_on_acquiring_queue(Table& table) {
  table.*acquire = [](cl_command_queue queue, auto... rest) {
    acquiring_queue = queue;
    return (next.*acquire)(queue, rest...);
  };
  table.*entry = [](cl_command_queue queue, auto... rest) {
    return acquiring_queue && acquiring_queue != queue ? CL_INVALID_OPERATION : (next.*entry)(queue, rest...);
  };
}

void acquire_needs_in_order_queue(Table& table) {
  table.clEnqueueAcquireGLObjects = [](cl_command_queue queue, auto... rest) {
    const auto properties = ask<cl_command_queue_properties>(next.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
    return properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE ? CL_INVALID_COMMAND_QUEUE
                                                               : next.clEnqueueAcquireGLObjects(queue, rest...);
  };
}

void buffer_reported_as_texture_buffer(Table& table) {
  table.clGetGLObjectInfo = [](cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
    const cl_int status = next.clGetGLObjectInfo(memory, type, name);
    if (status == CL_SUCCESS && type && *type == CL_GL_OBJECT_BUFFER) *type = CL_GL_OBJECT_TEXTURE_BUFFER;
    return status;
  };
}

void object_info_needs_an_output(Table& table) {
  table.clGetGLObjectInfo = [](cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
    return type || name ? next.clGetGLObjectInfo(memory, type, name) : CL_INVALID_VALUE;
  };
}

void anything_has_a_mip_level(Table& table) {
  table.clGetGLTextureInfo = [](cl_mem memory, cl_uint name, size_t capacity, void* value, size_t* size) {
    const cl_int status = next.clGetGLTextureInfo(memory, name, capacity, value, size);
    const bool answers = status == CL_INVALID_GL_OBJECT && name == CL_GL_MIPMAP_LEVEL;
    return answers ? Reply{capacity, value, size}.with(cl_GLint{0}) : status;
  };
}

const bool added = add_mutants({
    {"acquire-refuses-no-objects", count_refused<acquire_entry, 0>},
    {"release-refuses-no-objects", count_refused<release_entry, 0>},
    {"acquire-refuses-one-object", count_refused<acquire_entry, 1>},
    {"release-refuses-one-object", count_refused<release_entry, 1>},
    {"acquire-leaves-out-last-object", last_object_left_out<acquire_entry>},
    {"release-leaves-out-last-object", last_object_left_out<release_entry>},
    {"acquire-copies-before-its-wait-list", copies_early<acquire_entry>},
    {"release-copies-before-its-wait-list", copies_early<release_entry>},
    {"acquire-waits-for-first-event-only", waits_for_first_event_only<acquire_entry>},
    {"release-waits-for-first-event-only", waits_for_first_event_only<release_entry>},
    {"refused-acquire-leaves-event", refusal_leaves_event<acquire_entry>},
    {"refused-release-leaves-event", refusal_leaves_event<release_entry>},
    {"acquire-event-stays-running", event_stays_running<CL_COMMAND_ACQUIRE_GL_OBJECTS>},
    {"release-event-stays-running", event_stays_running<CL_COMMAND_RELEASE_GL_OBJECTS>},
    {"release-event-is-acquire", release_event_is_acquire},
    {"kernel-only-on-acquiring-queue", only_on_acquiring_queue<&Table::clEnqueueNDRangeKernel>},
    {"release-only-on-acquiring-queue", only_on_acquiring_queue<release_entry>},
    {"acquire-needs-in-order-queue", acquire_needs_in_order_queue},
    {"buffer-reported-as-texture-buffer", buffer_reported_as_texture_buffer},
    {"object-info-needs-an-output", object_info_needs_an_output},
    {"anything-has-a-mip-level", anything_has_a_mip_level},
    {"egl-acquire-refuses-no-objects", count_refused<egl_acquire_entry, 0>},
    {"egl-acquire-refuses-one-object", count_refused<egl_acquire_entry, 1>},
    {"egl-acquire-leaves-out-last-object", last_object_left_out<egl_acquire_entry>},
    {"egl-acquire-waits-for-first-event-only", waits_for_first_event_only<egl_acquire_entry>},
    {"refused-egl-acquire-leaves-event", refusal_leaves_event<egl_acquire_entry>},
    {"egl-acquire-event-stays-running", event_stays_running<CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR>},
    {"egl-release-refuses-no-objects", count_refused<egl_release_entry, 0>},
    {"egl-release-refuses-one-object", count_refused<egl_release_entry, 1>},
    {"egl-release-leaves-out-last-object", last_object_left_out<egl_release_entry>},
    {"egl-release-waits-for-first-event-only", waits_for_first_event_only<egl_release_entry>},
    {"refused-egl-release-leaves-event", refusal_leaves_event<egl_release_entry>},
    {"egl-release-event-stays-running", event_stays_running<CL_COMMAND_RELEASE_EGL_OBJECTS_KHR>},
    {"egl-kernel-only-on-acquiring-queue", only_on_acquiring_queue<&Table::clEnqueueNDRangeKernel, egl_acquire_entry>},
});

}  // namespace
}  // namespace clgl::reference
