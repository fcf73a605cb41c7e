// Chooses the base device, and presents its platform as the reference platform.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/extensions.hpp"

namespace clgl::reference {
namespace {

constexpr const char* default_base_name = "Portable Computing Language";

struct Base {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
};

std::string setting(const char* variable, const char* otherwise = "") {
  const char* value = std::getenv(variable);
  return value && *value ? value : otherwise;
}

// Most programs that share ask for a GPU.
bool poses_as_gpu() {
  static const bool poses = setting("CLGL_REFERENCE_AS_GPU") == "1";
  return poses;
}

std::vector<cl_platform_id> platforms_below() {
  cl_uint count = 0;
  if (next.clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  next.clGetPlatformIDs(count, platforms.data(), nullptr);
  return platforms;
}

// An empty name or version matches any.
cl_platform_id find_platform(const std::string& name, const std::string& version) {
  for (cl_platform_id platform : platforms_below()) {
    const auto matches = [&](const std::string& wanted, cl_platform_info query) {
      return wanted.empty() || wanted == ask_text(next.clGetPlatformInfo, platform, query);
    };
    if (matches(name, CL_PLATFORM_NAME) && matches(version, CL_PLATFORM_VERSION) && !devices_below(platform).empty()) {
      return platform;
    }
  }
  return nullptr;
}

Base choose_base() {
  const std::string name = setting("CLGL_REFERENCE_PLATFORM");
  const std::string version = setting("CLGL_REFERENCE_PLATFORM_VERSION");
  cl_platform_id platform = name.empty() ? find_platform(default_base_name, version) : nullptr;
  if (!platform) platform = find_platform(name, version);
  if (!platform) {
    diagnose(name.empty() && version.empty()
                 ? "there is no OpenCL device to stand on; install PoCL"
                 : fmt::format("no platform with a device matches CLGL_REFERENCE_PLATFORM='{}' and "
                               "CLGL_REFERENCE_PLATFORM_VERSION='{}'",
                               name, version));
    return {};
  }

  const auto devices = devices_below(platform);
  const std::string text = setting("CLGL_REFERENCE_DEVICE", "0");
  size_t index = devices.size();
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, index).ptr != end || index >= devices.size()) {
    diagnose(fmt::format("CLGL_REFERENCE_DEVICE='{}' is not an index below {}", text, devices.size()));
    return {};
  }
  return {platform, devices[index]};
}

// Not chosen in clInitLayer, where the loader cannot yet be called.
const Base& base() {
  static const Base chosen = choose_base();
  return chosen;
}

template <class Handle>
std::vector<Handle> with_first(Handle first, std::vector<Handle> handles) {
  std::stable_partition(handles.begin(), handles.end(), [&](Handle handle) { return handle == first; });
  return handles;
}

template <class Handle>
void list_handles(const std::vector<Handle>& handles, cl_uint capacity, Handle* list, cl_uint* count) {
  require(list ? capacity > 0 : count != nullptr, CL_INVALID_VALUE);
  if (list) std::copy_n(handles.begin(), std::min<size_t>(capacity, handles.size()), list);
  if (count) *count = static_cast<cl_uint>(handles.size());
}

cl_int CL_API_CALL get_platform_ids(cl_uint capacity, cl_platform_id* list, cl_uint* count) {
  if (!base().platform) return next.clGetPlatformIDs(capacity, list, count);
  static const bool is_alone = setting("CLGL_REFERENCE_ALONE") == "1";
  return error_code_of([&] {
    list_handles(is_alone ? std::vector{base().platform} : with_first(base().platform, platforms_below()), capacity,
                 list, count);
  });
}

cl_int CL_API_CALL get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id* list,
                                  cl_uint* count) {
  if (!is_reference(platform)) return next.clGetDeviceIDs(platform, type, capacity, list, count);
  if (count) *count = 0;
  return error_code_of([&] { list_handles(reference_devices(type), capacity, list, count); });
}

cl_int CL_API_CALL get_platform_info(cl_platform_id platform, cl_platform_info name, size_t capacity, void* value,
                                     size_t* size) {
  if (!is_reference(platform)) return next.clGetPlatformInfo(platform, name, capacity, value, size);
  const Reply reply{capacity, value, size};
  switch (name) {
    case CL_PLATFORM_NAME: return reply.with_text("clgl reference");
    case CL_PLATFORM_VENDOR: return reply.with_text("clgl");
    case CL_PLATFORM_EXTENSIONS: return reply.with_text(extension_names(platform_extensions()));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION: return reply.with(platform_extensions());
    default: return next.clGetPlatformInfo(base().platform, name, capacity, value, size);
  }
}

cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info name, size_t capacity, void* value,
                                   size_t* size) {
  const Reply reply{capacity, value, size};
  if (is_reference(device)) {
    if (name == CL_DEVICE_TYPE && poses_as_gpu()) return reply.with(cl_device_type{CL_DEVICE_TYPE_GPU});
    if (name == CL_DEVICE_VENDOR) return reply.with_text("clgl");
    if (name == CL_DEVICE_EXTENSIONS) return reply.with_text(extension_names(device_extensions(device)));
    if (name == CL_DEVICE_EXTENSIONS_WITH_VERSION) return reply.with(device_extensions(device));
  }
  return next.clGetDeviceInfo(device, name, capacity, value, size);
}

}  // namespace

cl_platform_id reference_platform() { return base().platform; }

std::vector<cl_device_id> reference_devices(cl_device_type type) {
  constexpr cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                                   CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  require(type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~known) == 0), CL_INVALID_DEVICE_TYPE);
  if (type == CL_DEVICE_TYPE_DEFAULT) return {base().device};
  if (poses_as_gpu() && (type & CL_DEVICE_TYPE_GPU) != 0) type = CL_DEVICE_TYPE_ALL;
  auto devices = with_first(base().device, devices_below(base().platform, type));
  require(!devices.empty(), CL_DEVICE_NOT_FOUND);
  return devices;
}

void install_platform(Table& table) {
  table.clGetPlatformIDs = get_platform_ids;
  table.clGetPlatformInfo = get_platform_info;
  table.clGetDeviceIDs = get_device_ids;
  table.clGetDeviceInfo = get_device_info;
}

}  // namespace clgl::reference
