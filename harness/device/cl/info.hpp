#pragma once

#include <string>
#include <vector>

#include "cl/error.hpp"

namespace clgl::cl {

constexpr auto info_query(cl_platform_id) { return clGetPlatformInfo; }
constexpr auto info_query(cl_device_id) { return clGetDeviceInfo; }
constexpr auto info_query(cl_context) { return clGetContextInfo; }
constexpr auto info_query(cl_command_queue) { return clGetCommandQueueInfo; }
constexpr auto info_query(cl_mem) { return clGetMemObjectInfo; }
constexpr auto info_query(cl_program) { return clGetProgramInfo; }
constexpr auto info_query(cl_kernel) { return clGetKernelInfo; }
constexpr auto info_query(cl_event) { return clGetEventInfo; }
constexpr auto info_query(cl_sampler) { return clGetSamplerInfo; }

// The object's clGet...Info: `info<cl_context>(queue, CL_QUEUE_CONTEXT)`.
template <class T, class Object>
T info(const Object& object, cl_uint name) {
  T value{};
  check(info_query(object)(object, name, sizeof value, &value, nullptr));
  return value;
}

// Asks for the size first, so no answer is too long.
template <class T, class Object>
std::vector<T> info_list(const Object& object, cl_uint name) {
  std::size_t size = 0;
  check(info_query(object)(object, name, 0, nullptr, &size));
  std::vector<T> values((size + sizeof(T) - 1) / sizeof(T));
  if (size > 0) check(info_query(object)(object, name, size, values.data(), nullptr));
  return values;
}

template <class Object>
std::string info_text(const Object& object, cl_uint name) {
  auto characters = info_list<char>(object, name);
  characters.push_back('\0');
  return characters.data();
}

template <class T>
T image_info(cl_mem image, cl_image_info name) {
  T value{};
  check(clGetImageInfo(image, name, sizeof value, &value, nullptr));
  return value;
}

}  // namespace clgl::cl
