#pragma once

#include <CL/cl_ext.h>

#include "cl/api.hpp"

// The functions and values of OpenCL's extensions for external memory and semaphores.
namespace clgl::external {

// Older headers lack these, or have provisional names for them.
inline constexpr cl_mem_properties mem_device_handle_list = 0x2051;
inline constexpr cl_device_info assume_linear_handle_types = 0x2052;
inline constexpr cl_semaphore_properties_khr semaphore_device_handle_list = 0x2053;

// The system's kind of handle, as vulkan/handle.hpp has it.
inline constexpr cl_mem_properties memory_handle_type = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR;
inline constexpr cl_semaphore_properties_khr semaphore_handle_type = CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR;
inline constexpr const char* semaphore_extension = "cl_khr_external_semaphore_opaque_fd";

// Like cl::EntryPoint, for a function that has no place in the loader's table.
template <class Pointer>
struct Function;

template <class Result, class... Parameters>
struct Function<Result(CL_API_CALL*)(Parameters...)> {
  Function(cl_platform_id platform, const char* function_name)
      : name(function_name), address(reinterpret_cast<decltype(address)>(cl::extension_function(platform, name))) {}

  Result operator()(Parameters... arguments) const {
    if (address == nullptr) cl::throw_missing_entry_point(name);
    const cl::CallInProgress call(name);
    return address(arguments...);
  }

  const char* name;
  Result(CL_API_CALL* address)(Parameters...);
};

struct Calls {
  cl_platform_id platform;
#define CLGL_FUNCTION(name) \
  Function<name##_fn> name { platform, #name }
  CLGL_FUNCTION(clEnqueueAcquireExternalMemObjectsKHR);
  CLGL_FUNCTION(clEnqueueReleaseExternalMemObjectsKHR);
  CLGL_FUNCTION(clCreateSemaphoreWithPropertiesKHR);
  CLGL_FUNCTION(clEnqueueWaitSemaphoresKHR);
  CLGL_FUNCTION(clEnqueueSignalSemaphoresKHR);
  CLGL_FUNCTION(clGetSemaphoreInfoKHR);
  CLGL_FUNCTION(clReleaseSemaphoreKHR);
#undef CLGL_FUNCTION
};

}  // namespace clgl::external
