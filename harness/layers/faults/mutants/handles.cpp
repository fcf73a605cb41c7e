// Mutants of reference counts and lifetimes. They serve tests with one thread, and leak what they pretend to delete.
#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <set>

#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

// The first release after a retain deletes the object, so the next one is refused.
template <auto retain, auto release, cl_int invalid>
void retain_not_counted(Table& table) {
  static std::map<void*, int> releases_since_retain;
  table.*retain = [](auto handle) {
    releases_since_retain[handle] = 0;
    return (next.*retain)(handle);
  };
  table.*release = [](auto handle) {
    const auto retained = releases_since_retain.find(handle);
    return retained != releases_since_retain.end() && ++retained->second > 1 ? invalid : (next.*release)(handle);
  };
}

void new_buffer_has_two_references(Table& table) {
  table.clCreateBuffer = [](auto... arguments) {
    cl_mem buffer = next.clCreateBuffer(arguments...);
    if (buffer) next.clRetainMemObject(buffer);
    return buffer;
  };
}

void root_device_counted(Table& table) {
  static cl_uint retains = 0;
  table.clRetainDevice = [](cl_device_id device) {
    ++retains;
    return next.clRetainDevice(device);
  };
  change_answer<&Table::clGetDeviceInfo, CL_DEVICE_REFERENCE_COUNT, cl_uint>(
      table, [](cl_device_id, cl_uint& count) { count += retains; });
}

// Objects whose children do not keep them.
std::set<void*> deleted;

template <auto release>
void delete_at_release(Table& table) {
  table.*release = [](auto handle) {
    deleted.insert(handle);
    return CL_SUCCESS;
  };
}

void queue_dies_with_context(Table& table) {
  delete_at_release<&Table::clReleaseContext>(table);
  table.clEnqueueWriteBuffer = [](cl_command_queue queue, auto... rest) {
    return deleted.contains(context_of(queue)) ? CL_INVALID_CONTEXT : next.clEnqueueWriteBuffer(queue, rest...);
  };
}

void sub_buffer_dies_with_parent(Table& table) {
  delete_at_release<&Table::clReleaseMemObject>(table);
  table.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, auto... rest) {
    auto* parent = ask<cl_mem>(next.clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    return deleted.contains(parent) ? CL_INVALID_MEM_OBJECT : next.clEnqueueReadBuffer(queue, buffer, rest...);
  };
}

void kernel_dies_with_program(Table& table) {
  delete_at_release<&Table::clReleaseProgram>(table);
  table.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, auto... rest) {
    auto* program = ask<cl_program>(next.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
    return deleted.contains(program) ? CL_INVALID_PROGRAM_EXECUTABLE
                                     : next.clEnqueueNDRangeKernel(queue, kernel, rest...);
  };
}

// Runs `enqueue(queue)` on a new queue of the object's context, and waits for it.
void run_beside(cl_mem memory, const std::function<void(cl_command_queue)>& enqueue) {
  cl_context context = context_of(memory);
  const auto devices = ask_list<cl_device_id>(next.clGetContextInfo, context, CL_CONTEXT_DEVICES);
  cl_command_queue queue = next.clCreateCommandQueue(context, devices.front(), 0, nullptr);
  enqueue(queue);
  next.clFinish(queue);
  next.clReleaseCommandQueue(queue);
}

void enqueue_zeros(cl_command_queue queue, cl_mem buffer) {
  const cl_uchar zero = 0;
  next.clEnqueueFillBuffer(queue, buffer, &zero, 1, 0, ask<size_t>(next.clGetMemObjectInfo, buffer, CL_MEM_SIZE), 0,
                           nullptr, nullptr);
}

struct Command {
  std::set<void*> needs;
  cl_mem output;
  cl_event done;
};
std::vector<Command> commands;

// `enqueue(event)` makes the command.
cl_int record(std::set<void*> needs, cl_mem output, cl_event* event, const std::function<cl_int(cl_event*)>& enqueue) {
  cl_event done = nullptr;
  if (const cl_int status = enqueue(&done); status != CL_SUCCESS) return status;
  needs.insert(done);
  commands.push_back({std::move(needs), output, done});
  if (event) next.clRetainEvent(*event = done);
  return CL_SUCCESS;
}

// A kernel or a copy gives zeros if something that it needs is released before it is done.
template <auto release>
void release_spoils_commands(Table& table) {
  static std::map<cl_kernel, cl_mem> first_arguments;
  table.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    if (index == 0 && value && size == sizeof(cl_mem)) first_arguments[kernel] = *static_cast<const cl_mem*>(value);
    return next.clSetKernelArg(kernel, index, size, value);
  };
  table.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                                    const size_t* global, const size_t* local, cl_uint count, const cl_event* waits,
                                    cl_event* event) {
    return record({queue, kernel}, first_arguments[kernel], event, [&](cl_event* done) {
      return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, count, waits, done);
    });
  };
  table.clEnqueueCopyBuffer = [](cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                                 size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
    return record({queue, from}, to, event, [&](cl_event* done) {
      return next.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, count, waits, done);
    });
  };
  table.*release = [](auto handle) {
    const auto harmed = std::find_if(commands.rbegin(), commands.rend(), [&](const Command& command) {
      return command.needs.contains(handle) &&
             ask<cl_int>(next.clGetEventInfo, command.done, CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE;
    });
    if (harmed != commands.rend()) {
      next.clWaitForEvents(1, &harmed->done);
      run_beside(harmed->output, [&](cl_command_queue queue) { enqueue_zeros(queue, harmed->output); });
    }
    return (next.*release)(handle);
  };
}

void context_callbacks_oldest_first(Table& table) {
  static std::queue<std::function<void()>> waiting;
  table.clSetContextDestructorCallback = [](cl_context context, auto notify, void* data) {
    waiting.emplace([=] { notify(context, data); });
    const auto call_oldest = [](cl_context, void*) {
      waiting.front()();
      waiting.pop();
    };
    return next.clSetContextDestructorCallback(context, call_oldest, nullptr);
  };
}

void acquires_run_out(Table& table) {
  static int acquires = 0;
  table.clEnqueueAcquireGLObjects = [](auto... arguments) {
    return ++acquires > 255 ? CL_OUT_OF_RESOURCES : next.clEnqueueAcquireGLObjects(arguments...);
  };
}

void last_release_wipes_gl_buffer(Table& table) {
  table.clReleaseMemObject = [](cl_mem memory) {
    if (gl_type_of(memory) != CL_GL_OBJECT_BUFFER) return next.clReleaseMemObject(memory);
    run_beside(memory, [&](cl_command_queue queue) {
      next.clEnqueueAcquireGLObjects(queue, 1, &memory, 0, nullptr, nullptr);
      enqueue_zeros(queue, memory);
      next.clEnqueueReleaseGLObjects(queue, 1, &memory, 0, nullptr, nullptr);
    });
    return next.clReleaseMemObject(memory);
  };
}

// Wrapping its name once more tells whether the GL buffer is still there.
void deleted_gl_buffer_crashes(Table& table) {
  table.clEnqueueAcquireGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    cl_GLuint name = 0;
    if (count > 0 && list && gl_type_of(*list) == CL_GL_OBJECT_BUFFER) {
      next.clGetGLObjectInfo(*list, nullptr, &name);
      cl_mem again = next.clCreateFromGLBuffer(context_of(*list), CL_MEM_READ_ONLY, name, nullptr);
      if (!again) crash();
      next.clReleaseMemObject(again);
    }
    return next.clEnqueueAcquireGLObjects(queue, count, list, rest...);
  };
}

[[maybe_unused]] const bool added = add_mutants({
    {"new-buffer-has-two-references", new_buffer_has_two_references},
    {"context-retain-not-counted",
     retain_not_counted<&Table::clRetainContext, &Table::clReleaseContext, CL_INVALID_CONTEXT>},
    {"queue-retain-not-counted",
     retain_not_counted<&Table::clRetainCommandQueue, &Table::clReleaseCommandQueue, CL_INVALID_COMMAND_QUEUE>},
    {"program-retain-not-counted",
     retain_not_counted<&Table::clRetainProgram, &Table::clReleaseProgram, CL_INVALID_PROGRAM>},
    {"kernel-retain-not-counted",
     retain_not_counted<&Table::clRetainKernel, &Table::clReleaseKernel, CL_INVALID_KERNEL>},
    {"event-retain-not-counted", retain_not_counted<&Table::clRetainEvent, &Table::clReleaseEvent, CL_INVALID_EVENT>},
    {"sampler-retain-not-counted",
     retain_not_counted<&Table::clRetainSampler, &Table::clReleaseSampler, CL_INVALID_SAMPLER>},
    {"device-retain-not-counted",
     retain_not_counted<&Table::clRetainDevice, &Table::clReleaseDevice, CL_INVALID_DEVICE>},
    {"root-device-counted", root_device_counted},
    {"queue-dies-with-context", queue_dies_with_context},
    {"sub-buffer-dies-with-parent", sub_buffer_dies_with_parent},
    {"kernel-dies-with-program", kernel_dies_with_program},
    {"queue-release-spoils-commands", release_spoils_commands<&Table::clReleaseCommandQueue>},
    {"buffer-release-spoils-commands", release_spoils_commands<&Table::clReleaseMemObject>},
    {"kernel-release-spoils-commands", release_spoils_commands<&Table::clReleaseKernel>},
    {"event-release-spoils-commands", release_spoils_commands<&Table::clReleaseEvent>},
    {"context-callbacks-oldest-first", context_callbacks_oldest_first},
    {"acquires-run-out", acquires_run_out},
    {"last-release-wipes-gl-buffer", last_release_wipes_gl_buffer},
    {"deleted-gl-buffer-crashes", deleted_gl_buffer_crashes},
});

}  // namespace
}  // namespace clgl::reference
