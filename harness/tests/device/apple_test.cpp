// cl_APPLE_gl_sharing's device query, against a stand-in for the system's function.
#include <gmock/gmock.h>

#include <cstring>

#include "cl/apple.hpp"
#include "cl/error.hpp"

namespace clgl {
namespace {

// Stand-ins for handles. Each has bits in its upper half, which must not be lost.
template <class Handle>
Handle wide_handle(std::uintptr_t number) {
  return reinterpret_cast<Handle>(~number);
}

// A Mac with two renderers, of which the second is in use.
cl_int CL_API_CALL two_screens(cl_context context, void* cgl_context, cl_uint name, std::size_t capacity, void* value,
                               std::size_t* size) {
  if (context != wide_handle<cl_context>(1) || cgl_context != wide_handle<void*>(2)) return -1000;
  std::vector<cl_device_id> devices;
  if (name == 0x10000003) devices = {wide_handle<cl_device_id>(3), wide_handle<cl_device_id>(4)};
  if (name == 0x10000002) devices = {wide_handle<cl_device_id>(4)};
  const std::size_t bytes = devices.size() * sizeof(cl_device_id);
  if (bytes == 0 || (value != nullptr && capacity < bytes)) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, devices.data(), bytes);
  if (size != nullptr) *size = bytes;
  return CL_SUCCESS;
}

std::vector<cl_device_id> devices_behind(std::uintptr_t cgl_context, cl::VirtualScreens screens) {
  return cl::cgl_devices(wide_handle<cl_context>(1), wide_handle<void*>(cgl_context), screens, two_screens);
}

TEST(AppleDeviceQuery, GivesTheDevicesOfTheVirtualScreens) {
  EXPECT_THAT(devices_behind(2, cl::VirtualScreens::supported),
              testing::ElementsAre(wide_handle<cl_device_id>(3), wide_handle<cl_device_id>(4)));
  EXPECT_THAT(devices_behind(2, cl::VirtualScreens::current), testing::ElementsAre(wide_handle<cl_device_id>(4)));
}

TEST(AppleDeviceQuery, NamesItselfInAnError) {
  EXPECT_THAT([] { devices_behind(9, cl::VirtualScreens::current); },
              testing::ThrowsMessage<cl::Error>(testing::StartsWith("clGetGLContextInfoAPPLE gave CL_INVALID_GL_")));
}

}  // namespace
}  // namespace clgl
