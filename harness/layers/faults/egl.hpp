// What the faults and the mutants of cl_khr_egl_image and cl_khr_egl_event have in common.
#pragma once

#include "faults/fault.hpp"

namespace clgl::reference {

inline constexpr auto egl_acquire_entry = &Table::clEnqueueAcquireEGLObjectsKHR;
inline constexpr auto egl_release_entry = &Table::clEnqueueReleaseEGLObjectsKHR;

bool is_of_an_egl_fence(cl_event event);

// The arguments of clCreateFromEGLImageKHR.
struct EglWrapping {
  cl_context context;
  CLeglDisplayKHR display;
  CLeglImageKHR image;
  cl_mem_flags flags;
  const cl_egl_image_properties_khr* properties;
  cl_int* error;

  cl_mem pass_on() const { return next.clCreateFromEGLImageKHR(context, display, image, flags, properties, error); }
};

// `change(wrapping)` gives the call's result.
template <class Change>
void change_egl_wrapping(Table& table, Change /*change*/) {
  table.clCreateFromEGLImageKHR = [](auto... arguments) -> cl_mem { return Change{}(EglWrapping{arguments...}); };
}

template <cl_int code>
void refuse_optional_egl_flags(Table& table) {
  change_egl_wrapping(table, [](const EglWrapping& call) {
    constexpr cl_mem_flags optional =
        CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
    return call.flags & optional ? failure(code, call.error) : call.pass_on();
  });
}

}  // namespace clgl::reference
