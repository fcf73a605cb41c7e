#include "cl/apple.hpp"

#include "cl/error.hpp"
#include "cl/loader.hpp"

namespace clgl::cl {
namespace {

constexpr const char* apple_query_name = "clGetGLContextInfoAPPLE";

}  // namespace

AppleContextInfo& apple_context_info() {
  auto* const query = loader_library().find<AppleContextInfo>(apple_query_name);
  if (query == nullptr) throw_missing_entry_point(apple_query_name);
  return *query;
}

std::vector<cl_device_id> cgl_devices(cl_context sharing, NativeHandle cgl_context, VirtualScreens screens,
                                      AppleContextInfo& query) {
  const auto ask = [&](std::size_t capacity, void* value, std::size_t* size) {
    const CallInProgress call(apple_query_name);
    return query(sharing, reinterpret_cast<void*>(cgl_context.bits()), static_cast<cl_uint>(screens), capacity, value,
                 size);
  };
  std::size_t size = 0;
  check(ask(0, nullptr, &size));
  std::vector<cl_device_id> devices(size / sizeof(cl_device_id));
  if (!devices.empty()) check(ask(devices.size() * sizeof(cl_device_id), devices.data(), nullptr));
  return devices;
}

}  // namespace clgl::cl
