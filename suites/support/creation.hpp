#pragma once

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

inline void expect_echo(Creation creation, cl_device_id device, const cl::Properties& given) {
  const auto echo =
      cl::info_list<cl_context_properties>(created(create_context(creation, device, given)), CL_CONTEXT_PROPERTIES);
  if (echo != given.list()) ADD_FAILURE() << "CL_CONTEXT_PROPERTIES is not the list that was given";
}

// A value that no version or extension gives to a property or a query.
inline constexpr cl_uint unknown_name = 0x7fff;

}  // namespace clgl
