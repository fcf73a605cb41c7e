// Mutants of wrapping EGL images, and of the events of EGL fences.
#include "faults/egl.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

// `is_refused(wrapping)` says which calls get the code.
template <cl_int code, class Condition>
void refuse_wrapping_if(Table& table, Condition /*is_refused*/) {
  change_egl_wrapping(
      table, [](const EglWrapping& call) { return Condition{}(call) ? failure(code, call.error) : call.pass_on(); });
}

void host_no_access_refused(Table& table) {
  refuse_wrapping_if<CL_INVALID_VALUE>(table,
                                       [](const EglWrapping& call) { return call.flags & CL_MEM_HOST_NO_ACCESS; });
}

void empty_property_list_refused(Table& table) {
  refuse_wrapping_if<CL_INVALID_VALUE>(table, [](const EglWrapping& call) { return call.properties != nullptr; });
}

void needs_an_error_code(Table& table) {
  refuse_wrapping_if<CL_INVALID_VALUE>(table, [](const EglWrapping& call) { return call.error == nullptr; });
}

void needs_a_sharing_context(Table& table) {
  refuse_wrapping_if<CL_INVALID_CONTEXT>(table, [](const EglWrapping& call) { return !shares_with_gl(call.context); });
}

// As a driver would that keeps the handle and not the storage. It knows one image at a time.
void needs_its_handle(Table& table) {
  static EglWrapping last{};
  change_egl_wrapping(table, [](const EglWrapping& call) { return (last = call).pass_on(); });
  table.clEnqueueAcquireEGLObjectsKHR = [](auto... arguments) {
    cl_mem again = next.clCreateFromEGLImageKHR(last.context, last.display, last.image, last.flags, nullptr, nullptr);
    if (!again) return CL_INVALID_EGL_OBJECT_KHR;
    next.clReleaseMemObject(again);
    return next.clEnqueueAcquireEGLObjectsKHR(arguments...);
  };
}

void acquire_only_on_wrapping_thread(Table& table) {
  static std::atomic<std::thread::id> wrapping_thread;
  change_egl_wrapping(table, [](const EglWrapping& call) {
    wrapping_thread = std::this_thread::get_id();
    return call.pass_on();
  });
  table.clEnqueueAcquireEGLObjectsKHR = [](auto... arguments) {
    return wrapping_thread == std::this_thread::get_id() ? next.clEnqueueAcquireEGLObjectsKHR(arguments...)
                                                         : CL_INVALID_OPERATION;
  };
}

void fence_event_not_retainable(Table& table) {
  table.clRetainEvent = [](cl_event event) {
    return is_of_an_egl_fence(event) ? CL_INVALID_EVENT : next.clRetainEvent(event);
  };
}

// It knows one fence at a time.
void fence_event_fails_without_its_sync(Table& table) {
  static CLeglSyncKHR sync = nullptr;
  static CLeglDisplayKHR display = nullptr;
  table.clCreateEventFromEGLSyncKHR = [](cl_context context, CLeglSyncKHR given, CLeglDisplayKHR of, cl_int* error) {
    return next.clCreateEventFromEGLSyncKHR(context, sync = given, display = of, error);
  };
  change_answer<&Table::clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int>(
      table, [](cl_event event, cl_int& status) {
        if (!is_of_an_egl_fence(event)) return;
        cl_event again = next.clCreateEventFromEGLSyncKHR(context_of(event), sync, display, nullptr);
        if (!again) status = CL_INVALID_EGL_OBJECT_KHR;
        if (again) next.clReleaseEvent(again);
      });
}

void release_refuses_fence(Table& table) {
  table.clEnqueueReleaseEGLObjectsKHR = [](cl_command_queue queue, cl_uint count, const cl_mem* list,
                                           cl_uint wait_count, const cl_event* waits, cl_event* event) {
    if (waits && std::any_of(waits, waits + wait_count, is_of_an_egl_fence)) return CL_INVALID_EVENT;
    return next.clEnqueueReleaseEGLObjectsKHR(queue, count, list, wait_count, waits, event);
  };
}

const bool added = add_mutants({
    {"egl-host-no-access-refused", host_no_access_refused},
    {"egl-optional-flag-gives-wrong-code", refuse_optional_egl_flags<CL_INVALID_MEM_OBJECT>},
    {"egl-empty-property-list-refused", empty_property_list_refused},
    {"egl-image-needs-an-error-code", needs_an_error_code},
    {"egl-image-needs-a-sharing-context", needs_a_sharing_context},
    {"egl-image-needs-its-handle", needs_its_handle},
    {"egl-acquire-only-on-wrapping-thread", acquire_only_on_wrapping_thread},
    {"egl-fence-event-not-retainable", fence_event_not_retainable},
    {"egl-fence-event-fails-without-its-sync", fence_event_fails_without_its_sync},
    {"egl-release-refuses-fence", release_refuses_fence},
});

}  // namespace
}  // namespace clgl::reference
