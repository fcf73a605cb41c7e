#pragma once

#include "base/lists.hpp"
#include "fixture/test.hpp"

namespace clgl {

// The two calls that make a context.
enum class Creation { from_devices, from_type };

inline Cases<Creation> creations(const Traits& from_devices = {}, const Traits& from_type = {}) {
  return {{"from_devices", Creation::from_devices, from_devices}, {"from_type", Creation::from_type, from_type}};
}

// One of the device's types: a simulator may claim several.
inline cl_device_type type_of(cl_device_id device) {
  const cl_device_type types = info<cl_device_type>(device, CL_DEVICE_TYPE) & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
  return types & (~types + 1);
}

// Unchecked, with cl::errcode() unless told otherwise.
inline cl_context create_context(Creation creation, cl_device_id device, const cl_context_properties* properties,
                                 cl_int* errcode_ret = errcode()) {
  if (creation == Creation::from_devices) return clCreateContext(properties, 1, &device, nullptr, nullptr, errcode_ret);
  return clCreateContextFromType(properties, type_of(device), nullptr, nullptr, errcode_ret);
}

// A context from a type may take in other devices, and a driver may refuse it if one of those cannot share.
inline ErrorCodes errors_for_other_devices(Creation creation, cl_device_id device) {
  if (creation == Creation::from_devices || cl::devices_of(cl::platform_of(device), type_of(device)).size() == 1)
    return {};
  return {CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR};
}

// For a right list. From a type the context may hold any of that type's devices, and so need not hold this one.
inline cl::Context context_or_skip(Creation creation, cl_device_id device, const cl::Properties& properties) {
  const bool names_gl = properties.value_of(CL_GL_CONTEXT_KHR) != 0;
  const ErrorCodes excused = names_gl ? errors_for_other_devices(creation, device) : ErrorCodes{};
  auto* const made = create_context(creation, device, properties);
  if (contains(excused, cl::last_errcode())) skip("the devices of this type cannot all share with the GL context");
  return created(made);
}

// What a test declares holds for its own device only, so another member of the context cannot stand in for it.
inline cl_device_id member_or_skip(cl_context from_type, cl_device_id device) {
  const auto members = cl::info_list<cl_device_id>(from_type, CL_CONTEXT_DEVICES);
  if (!members.empty() && !contains(members, device)) skip("the context holds other devices of this type");
  return device;
}

inline void expect_echo(Creation creation, cl_device_id device, const cl::Properties& given) {
  checking("PROP-10");
  const auto made = context_or_skip(creation, device, given);
  checking("PROP-21", "PROP-33");
  const auto echo = cl::info_list<cl_context_properties>(made, CL_CONTEXT_PROPERTIES);
  if (!notes::in_c(echo == given.list(), "memcmp($CL_CONTEXT_PROPERTIES, $properties, sizeof $properties) == 0"))
    ADD_FAILURE() << "CL_CONTEXT_PROPERTIES is not the list that was given";
}

// A value that no version or extension gives to a property or a query.
inline constexpr cl_uint unknown_name = 0x7fff;

}  // namespace clgl
