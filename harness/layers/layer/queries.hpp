// Asking and answering the clGet*Info calls.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "layer/layer.hpp"

namespace clgl::reference {

inline constexpr cl_device_info assume_linear_handle_types = 0x2052;  // Older headers lack it.

// A query that fails gives zero, or an empty list or text.
template <class Value, class Query, class Handle>
Value ask(Query query, Handle handle, cl_uint name) {
  Value value{};
  query(handle, name, sizeof value, &value, nullptr);
  return value;
}

template <class Item, class Query, class Handle>
std::vector<Item> ask_list(Query query, Handle handle, cl_uint name) {
  size_t size = 0;
  if (query(handle, name, 0, nullptr, &size) != CL_SUCCESS || size == 0) return {};
  std::vector<Item> items(size / sizeof(Item));
  query(handle, name, size, items.data(), nullptr);
  return items;
}

template <class Query, class Handle>
std::string ask_text(Query query, Handle handle, cl_uint name) {
  const auto text = ask_list<char>(query, handle, name);
  return text.empty() ? "" : text.data();
}

inline cl_context context_of(cl_command_queue queue) {
  return ask<cl_context>(next.clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
}
inline cl_context context_of(cl_mem memory) { return ask<cl_context>(next.clGetMemObjectInfo, memory, CL_MEM_CONTEXT); }
inline cl_context context_of(cl_event event) { return ask<cl_context>(next.clGetEventInfo, event, CL_EVENT_CONTEXT); }
inline cl_device_id device_of(cl_command_queue queue) {
  return ask<cl_device_id>(next.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
}
inline cl_mem_object_type type_of(cl_mem memory) {
  return ask<cl_mem_object_type>(next.clGetMemObjectInfo, memory, CL_MEM_TYPE);
}

inline std::vector<cl_device_id> devices_below(cl_platform_id platform, cl_device_type type = CL_DEVICE_TYPE_ALL) {
  cl_uint count = 0;
  if (next.clGetDeviceIDs(platform, type, 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_device_id> devices(count);
  next.clGetDeviceIDs(platform, type, count, devices.data(), nullptr);
  return devices;
}

// The last three arguments of a query.
struct Reply {
  size_t capacity;
  void* value;
  size_t* size;

  template <class Value>
  cl_int with(const Value& answer) const {
    return with_bytes(&answer, sizeof answer);
  }
  template <class Item>
  cl_int with(const std::vector<Item>& items) const {
    return with_bytes(items.data(), items.size() * sizeof(Item));
  }
  cl_int with_text(const std::string& text) const { return with_bytes(text.c_str(), text.size() + 1); }

  cl_int with_bytes(const void* bytes, size_t count) const {
    if (value && capacity < count) return CL_INVALID_VALUE;
    if (value && count > 0) std::memcpy(value, bytes, count);
    if (size) *size = count;
    return CL_SUCCESS;
  }
};

}  // namespace clgl::reference
