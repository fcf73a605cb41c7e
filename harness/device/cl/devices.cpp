#include "cl/devices.hpp"

#include "cl/info.hpp"

namespace clgl::cl {

std::vector<cl_platform_id> platforms() {
  cl_uint count = 0;
  const cl_int status = clGetPlatformIDs(0, nullptr, &count);
  if (status == CL_PLATFORM_NOT_FOUND_KHR) return {};
  check(status);
  std::vector<cl_platform_id> found(count);
  if (count > 0) check(clGetPlatformIDs(count, found.data(), nullptr));
  return found;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type) {
  cl_uint count = 0;
  const cl_int status = clGetDeviceIDs(platform, type, 0, nullptr, &count);
  if (status == CL_DEVICE_NOT_FOUND) return {};
  check(status);
  std::vector<cl_device_id> found(count);
  if (count > 0) check(clGetDeviceIDs(platform, type, count, found.data(), nullptr));
  return found;
}

cl_platform_id platform_of(cl_device_id device) { return info<cl_platform_id>(device, CL_DEVICE_PLATFORM); }

ApiVersion version_of(cl_platform_id platform) {
  return parse_cl_version(info_text(platform, CL_PLATFORM_VERSION)).value_or(ApiVersion{1, 0});
}

ApiVersion version_of(cl_device_id device) {
  return usable_cl_version(info_text(platform_of(device), CL_PLATFORM_VERSION), info_text(device, CL_DEVICE_VERSION));
}

ApiVersion version_of(cl_command_queue queue) { return version_of(info<cl_device_id>(queue, CL_QUEUE_DEVICE)); }

}  // namespace clgl::cl
