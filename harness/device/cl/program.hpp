#pragma once

#include <span>
#include <string_view>

#include "cl/handle.hpp"

namespace clgl::cl {

using WaitList = std::span<const cl_event>;

// OpenCL wants a null pointer for an empty list.
inline const cl_event* list_or_null(WaitList events) { return events.empty() ? nullptr : events.data(); }

// A failure carries the build log.
Program build_program(cl_context context, std::string_view source, const std::string& options = "");

template <class T>
void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  if constexpr (std::is_convertible_v<const T&, cl_mem>) {
    cl_mem memory = value;
    check(clSetKernelArg(kernel, index, sizeof memory, &memory));
  } else {
    check(clSetKernelArg(kernel, index, sizeof value, &value));
  }
}

template <class... Arguments>
void set_arguments([[maybe_unused]] cl_kernel kernel, const Arguments&... arguments) {
  [[maybe_unused]] cl_uint index = 0;
  (set_argument(kernel, index++, arguments), ...);
}

template <class... Arguments>
Kernel make_kernel(cl_program program, const std::string& name, const Arguments&... arguments) {
  auto kernel = created(clCreateKernel(program, name.c_str(), errcode()));
  set_arguments(kernel, arguments...);
  return kernel;
}

// Runs at least `items` work-items in one dimension, so the kernel must check its bounds. The size of a work-group
// is fixed, because some drivers compile a kernel again for each new one.
Event launch(cl_command_queue queue, cl_kernel kernel, std::size_t items, WaitList after = {});

}  // namespace clgl::cl
