// The other arguments of the calls that make a context.

#include "support/creation.hpp"

namespace clgl {

using ContextArguments = ClTest;

CLGL_TEST(ContextArguments, RejectAnEmptyDeviceList, covers("PROP-13")) {
  cl_device_id only = device();
  EXPECT_CL_ERROR(clCreateContext(platform_properties(), 1, nullptr, nullptr, nullptr, errcode()), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(clCreateContext(platform_properties(), 0, &only, nullptr, nullptr, errcode()), CL_INVALID_VALUE);
}

CLGL_TEST(ContextArguments, RejectUserDataWithoutACallback, covers("PROP-14")) {
  cl_device_id only = device();
  int data = 0;
  EXPECT_CL_ERROR(clCreateContext(platform_properties(), 1, &only, nullptr, &data, errcode()), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(clCreateContextFromType(platform_properties(), type_of(only), nullptr, &data, errcode()),
                  CL_INVALID_VALUE);
}

CLGL_TEST(ContextArguments, RejectANullDevice, covers("PROP-15")) {
  const std::array<cl_device_id, 2> devices{device(), nullptr};
  EXPECT_CL_ERROR(clCreateContext(platform_properties(), 1, &devices[1], nullptr, nullptr, errcode()),
                  CL_INVALID_DEVICE);
  EXPECT_CL_ERROR(clCreateContext(platform_properties(), 2, devices.data(), nullptr, nullptr, errcode()),
                  CL_INVALID_DEVICE);
}

CLGL_TEST(ContextArguments, DropARepeatedDevice, covers("PROP-16")) {
  const std::array twice{device(), device()};
  const auto made = created(clCreateContext(platform_properties(), 2, twice.data(), nullptr, nullptr, errcode()));
  EXPECT_EQ(cl::info_list<cl_device_id>(made, CL_CONTEXT_DEVICES).size(), 1U);
}

// The specification does not say which types are valid, and CL_DEVICE_TYPE_ALL has unassigned bits itself.
CLGL_TEST(ContextArguments, RejectAMeaninglessType, observes("PROP-17")) {
  const cl_device_type with_unassigned_bit = type_of(device()) | cl_device_type{1} << 40;
  observe(clCreateContextFromType(platform_properties(), with_unassigned_bit, nullptr, nullptr, errcode()));
}

CLGL_TEST(ContextArguments, RejectATypeThatThePlatformLacks, covers("PROP-18")) {
  for (const cl_device_type type : {CL_DEVICE_TYPE_ACCELERATOR, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU}) {
    if (!cl::devices_of(platform(), type).empty()) continue;
    EXPECT_CL_ERROR(clCreateContextFromType(platform_properties(), type, nullptr, nullptr, errcode()),
                    CL_DEVICE_NOT_FOUND);
    return;
  }
  skip("the platform has a device of each type");
}

CLGL_TEST(ContextArguments, RejectAnUnavailableDevice, covers("PROP-19")) {
  for (auto* candidate : cl::devices_of(platform())) {
    if (info<cl_bool>(candidate, CL_DEVICE_AVAILABLE) == CL_TRUE) continue;
    EXPECT_CL_ERROR(create_context(Creation::from_devices, candidate, platform_properties()), CL_DEVICE_NOT_AVAILABLE);
    return;
  }
  skip("each device of the platform is available");
}

CLGL_TEST_P(ContextArguments, NeedNoErrorCode, creations(), covers("PROP-20")) {
  EXPECT_TRUE(cl::Context::adopt(create_context(param, device(), platform_properties(), nullptr)));
  const auto wrong = platform_properties().add(unknown_name, std::intptr_t{1});
  const bool made_with_one = cl::Context::adopt(create_context(param, device(), wrong));
  const bool made_without = cl::Context::adopt(create_context(param, device(), wrong, nullptr));
  EXPECT_EQ(made_without, made_with_one);
}

using DeviceType = ClTest;

// No device matches it, so two errors hold.
CLGL_TEST(DeviceType, ZeroIsRefused, covers("PROP-17")) {
  EXPECT_CL_ERROR(clCreateContextFromType(platform_properties(), 0, nullptr, nullptr, errcode()),
                  CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND);
}

}  // namespace clgl
