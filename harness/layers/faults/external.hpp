// What the faults and mutants of external memory and semaphores are made of.
#pragma once

#include <CL/cl_ext.h>

#include <cstdint>

#include "faults/fault.hpp"

namespace clgl::reference {

// These have no place in the loader's table, and are found only by their addresses.
struct ExternalCalls {
  clEnqueueAcquireExternalMemObjectsKHR_fn acquire = nullptr;
  clEnqueueReleaseExternalMemObjectsKHR_fn release = nullptr;
  clEnqueueWaitSemaphoresKHR_fn wait = nullptr;
  clEnqueueSignalSemaphoresKHR_fn signal = nullptr;
};

// The driver's own, once the application has asked for one.
inline ExternalCalls next_external;

// Each member that is then set is handed out in place of the driver's.
ExternalCalls& external_calls_of(Table& table);

// Wraps acquire and release. `change(call, queue, count, list, wait_count, waits, event)` may use the driver's `call`.
template <class Change>
void change_external_hand_overs(Table& table, Change /*change*/) {
  external_calls_of(table).acquire = [](auto... arguments) { return Change{}(next_external.acquire, arguments...); };
  external_calls_of(table).release = [](auto... arguments) { return Change{}(next_external.release, arguments...); };
}

// The arguments that the imports of buffers and of images have in common.
struct ImportCall {
  cl_context context;
  const cl_mem_properties* properties;
  void* host_ptr;
  cl_int* error;

  // Negative unless the list begins with one.
  int descriptor() const {
    return properties && *properties == CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR ? static_cast<int>(properties[1]) : -1;
  }
};

// Wraps both imports. `change(call, create)` may call `create(call)`.
template <class Change>
void change_imports(Table& table, Change /*change*/) {
  static constexpr auto changed = [](const ImportCall& call, auto create) -> cl_mem {
    return call.descriptor() >= 0 && is_reference(call.context) ? Change{}(call, create) : create(call);
  };
  table.clCreateBufferWithProperties = [](cl_context context, const cl_mem_properties* list, cl_mem_flags flags,
                                          size_t size, void* host_ptr, cl_int* error) {
    return changed({context, list, host_ptr, error}, [&](const ImportCall& call) {
      return next.clCreateBufferWithProperties(call.context, call.properties, flags, size, call.host_ptr, call.error);
    });
  };
  table.clCreateImageWithProperties = [](cl_context context, const cl_mem_properties* list, cl_mem_flags flags,
                                         const cl_image_format* format, const cl_image_desc* description,
                                         void* host_ptr, cl_int* error) {
    return changed({context, list, host_ptr, error}, [&](const ImportCall& call) {
      return next.clCreateImageWithProperties(call.context, call.properties, flags, format, description, call.host_ptr,
                                              call.error);
    });
  };
}

// The same for each descriptor of one file, and 0 for none.
std::uintmax_t file_behind(int descriptor);

}  // namespace clgl::reference
