#include <atomic>
#include <thread>

#include "faults/application_gl.hpp"
#include "faults/damage.hpp"
#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

// Unless a fault sets it, the one that made the latest sharing context.
std::atomic<std::thread::id> first_thread;

bool on_second_thread() { return std::this_thread::get_id() != first_thread; }

void note_first_thread(Table& table) {
  change_context_creation(table, [](const cl_context_properties* list, cl_int*, auto create) {
    if (asks_for_gl(list)) first_thread = std::this_thread::get_id();
    return create(list);
  });
}

template <auto stop>
void stop_on_second_thread(Table& table) {
  note_first_thread(table);
  table.clEnqueueAcquireGLObjects = [](auto... arguments) {
    if (on_second_thread()) stop();
    return next.clEnqueueAcquireGLObjects(arguments...);
  };
}

void zeros_on_second_thread(Table& table) {
  note_first_thread(table);
  damage_after_acquire(table, {[](cl_mem) { return on_second_thread(); }, zero_contents});
}

void wrap_needs_current_context(Table& table) {
  table.clCreateFromGLBuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) -> cl_mem {
    if (!gl_context_is_current()) return failure(CL_INVALID_GL_OBJECT, error);
    return next.clCreateFromGLBuffer(context, flags, name, error);
  };
}

void no_wait_on_second_thread(Table& table) {
  first_thread = std::this_thread::get_id();
  table.clWaitForEvents = [](auto... arguments) {
    return on_second_thread() ? CL_SUCCESS : next.clWaitForEvents(arguments...);
  };
}

}  // namespace

Faults threading_faults() {
  return {
      {"crash-on-second-thread", stop_on_second_thread<crash>},
      {"hang-on-second-thread", stop_on_second_thread<hang>},
      {"zeros-on-second-thread", zeros_on_second_thread},
      {"wrap-needs-current-context", wrap_needs_current_context},
      {"no-wait-on-second-thread", no_wait_on_second_thread},
  };
}

}  // namespace clgl::reference
