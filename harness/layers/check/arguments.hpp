// Checks of a kernel's argument against its declaration. No check reads a kernel's body.
#pragma once

#include <span>

#include "check/tracked_object.hpp"

namespace clgl::checks {

// As clGetKernelArgInfo gives it.
struct Parameter {
  std::string kernel;
  cl_uint index = 0;
  std::string name;
  std::string type;
  cl_kernel_arg_address_qualifier address = 0;
  cl_kernel_arg_access_qualifier access = 0;
  cl_kernel_arg_type_qualifier qualifiers = 0;
};

// `type` is that of the argument itself, which may be a view of the shared object.
std::optional<Finding> check_argument(const Parameter& parameter, const TrackedObject& object, cl_mem_object_type type);

// The GL name that an argument may be: a small number, and what lay behind it if sizeof(cl_mem) was given.
std::optional<cl_GLuint> possible_gl_name(std::span<const std::byte> value);
std::optional<Finding> check_not_a_gl_name(const Parameter& parameter, cl_GLuint name);

}  // namespace clgl::checks
