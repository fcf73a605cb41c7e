#include <atomic>
#include <cstdlib>
#include <functional>
#include <map>
#include <mutex>

#include "faults/application_gl.hpp"
#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

void retain_ignored(Table& table) {
  table.clRetainMemObject = [](cl_mem memory) { return memory ? CL_SUCCESS : CL_INVALID_MEM_OBJECT; };
}

void shared_object_never_freed(Table& table) {
  table.clReleaseMemObject = [](cl_mem memory) {
    return gl_type_of(memory) ? CL_SUCCESS : next.clReleaseMemObject(memory);
  };
}

void hang_in_context_release(Table& table) {
  static std::atomic<cl_context> retained;
  table.clRetainContext = [](cl_context context) {
    if (context && shares_with_gl(context)) retained = context;
    return next.clRetainContext(context);
  };
  table.clReleaseContext = [](cl_context context) {
    if (context && context == retained) hang();
    return next.clReleaseContext(context);
  };
}

void crash_at_exit(Table& table) {
  change_context_creation(table, [](const cl_context_properties* list, cl_int*, auto create) {
    if (asks_for_gl(list)) std::atexit(crash);
    return create(list);
  });
}

void crash_when_cl_starts_first(Table& table) {
  static const bool cl_started_first = !gl_context_is_current();
  table.clEnqueueAcquireGLObjects = [](auto... arguments) {
    if (cl_started_first) crash();
    return next.clEnqueueAcquireGLObjects(arguments...);
  };
}

void crash_without_named_gl_context(Table& table) {
  table.clCreateFromGLBuffer = [](cl_context context, auto... rest) {
    if (context && shares_with_gl(context)) {
      const auto list = ask_list<cl_context_properties>(next.clGetContextInfo, context, CL_CONTEXT_PROPERTIES);
      if (!ask<cl_device_id>(next.clGetGLContextInfoKHR, list.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR)) crash();
    }
    return next.clCreateFromGLBuffer(context, rest...);
  };
}

// The driver below calls the newest first, and each of those calls takes the oldest from the list.
void callbacks_oldest_first(Table& table) {
  static std::mutex mutex;
  static std::multimap<cl_mem, std::function<void()>> waiting;
  table.clSetMemObjectDestructorCallback = [](cl_mem memory, auto notify, void* data) {
    const auto call_oldest = [](cl_mem deleted, void*) {
      const std::scoped_lock lock(mutex);
      waiting.extract(waiting.lower_bound(deleted)).mapped()();
    };
    const cl_int status =
        notify ? next.clSetMemObjectDestructorCallback(memory, call_oldest, nullptr) : CL_INVALID_VALUE;
    const std::scoped_lock lock(mutex);
    if (status == CL_SUCCESS) waiting.emplace(memory, [=] { notify(memory, data); });
    return status;
  };
}

}  // namespace

Faults handle_faults() {
  return {
      {"retain-ignored", retain_ignored},
      {"shared-object-never-freed", shared_object_never_freed},
      {"hang-in-context-release", hang_in_context_release},
      {"crash-at-exit", crash_at_exit},
      {"crash-when-cl-starts-first", crash_when_cl_starts_first},
      {"crash-without-named-gl-context", crash_without_named_gl_context},
      {"callbacks-oldest-first", callbacks_oldest_first},
  };
}

}  // namespace clgl::reference
