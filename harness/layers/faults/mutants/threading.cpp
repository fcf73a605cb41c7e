// Mutants that go wrong only with several threads.
#include <atomic>
#include <chrono>
#include <thread>

#include "faults/application_gl.hpp"
#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

// True once, for the first call that begins while another thread is in one. The first calls linger, so that a test
// whose threads really run at once is sure to meet it.
bool collides() {
  static std::atomic<int> inside{0};
  static std::atomic<int> lingering_left{400};
  if (lingering_left <= 0) return false;
  --lingering_left;
  const bool met_another = ++inside > 1 && lingering_left.exchange(0) > 0;
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  --inside;
  return met_another;
}

// The call that collides does nothing, and gives this status.
template <auto entry, cl_int status>
void race_loses_call(Table& table) {
  table.*entry = [](auto... arguments) { return collides() ? status : (next.*entry)(arguments...); };
}

void queue_creation_races(Table& table) {
  table.clCreateCommandQueue = [](cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                  cl_int* error) -> cl_command_queue {
    if (collides()) return failure(CL_OUT_OF_RESOURCES, error);
    return next.clCreateCommandQueue(context, device, properties, error);
  };
}

void buffer_creation_races(Table& table) {
  table.clCreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* data, cl_int* error) -> cl_mem {
    if (collides()) return failure(CL_OUT_OF_RESOURCES, error);
    return next.clCreateBuffer(context, flags, size, data, error);
  };
}

void other_queues_events_ignored(Table& table) {
  table.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                                    const size_t* global, const size_t* local, cl_uint count, const cl_event* waits,
                                    cl_event* event) {
    auto* owner =
        count == 1 && waits ? ask<cl_command_queue>(next.clGetEventInfo, *waits, CL_EVENT_COMMAND_QUEUE) : nullptr;
    const bool ignored = owner && owner != queue;
    return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, ignored ? 0 : count,
                                       ignored ? nullptr : waits, event);
  };
}

void acquire_needs_current_context(Table& table) {
  table.clEnqueueAcquireGLObjects = [](auto... arguments) {
    return gl_context_is_current() ? next.clEnqueueAcquireGLObjects(arguments...) : CL_INVALID_OPERATION;
  };
}

[[maybe_unused]] const bool added = add_mutants({
    {"device-queries-race", race_loses_call<&Table::clGetDeviceInfo, CL_SUCCESS>},
    {"queue-creation-races", queue_creation_races},
    {"buffer-creation-races", buffer_creation_races},
    {"buffer-releases-race", race_loses_call<&Table::clReleaseMemObject, CL_SUCCESS>},
    {"kernel-enqueues-race", race_loses_call<&Table::clEnqueueNDRangeKernel, CL_SUCCESS>},
    {"builds-race", race_loses_call<&Table::clBuildProgram, CL_BUILD_PROGRAM_FAILURE>},
    {"kernel-arguments-race", race_loses_call<&Table::clSetKernelArg, CL_SUCCESS>},
    {"acquires-race", race_loses_call<&Table::clEnqueueAcquireGLObjects, CL_OUT_OF_RESOURCES>},
    {"kernel-ignores-other-queues-events", other_queues_events_ignored},
    {"acquire-fails-with-no-gl-context", acquire_needs_current_context},
});

}  // namespace
}  // namespace clgl::reference
