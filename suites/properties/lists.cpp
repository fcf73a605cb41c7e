// Context creation and its property list, without GL.

#include "support/creation.hpp"

namespace clgl {

using Properties = ClTest;

CLGL_TEST(Properties, NameThePlatform, covers("PROP-01")) {
  const auto made = created(create_context(Creation::from_devices, device(), platform_properties()));
  EXPECT_EQ(cl::info_list<cl_device_id>(made, CL_CONTEXT_DEVICES), std::vector{device()});
}

CLGL_TEST(Properties, SelectDevicesByType, covers("PROP-02")) {
  const auto made = created(create_context(Creation::from_type, device(), platform_properties()));
  const auto roots = cl::devices_of(platform(), type_of(device()));
  const auto members = cl::info_list<cl_device_id>(made, CL_CONTEXT_DEVICES);
  EXPECT_FALSE(members.empty());
  for (auto* member : members) EXPECT_EQ(std::count(roots.begin(), roots.end(), member), 1);
}

CLGL_TEST_P(Properties, LeftOut, creations(), observes("PROP-03")) {
  observe(create_context(param, device(), nullptr));
  observe(create_context(param, device(), cl::Properties()));
}

CLGL_TEST_P(Properties, RejectANullPlatform, creations(), covers("PROP-04")) {
  EXPECT_CL_ERROR(create_context(param, device(), cl::Properties().platform(nullptr)), CL_INVALID_PLATFORM,
                  CL_INVALID_PROPERTY);
}

CLGL_TEST(Properties, BogusPlatform, observes("PROP-05"), may_hang()) {
  std::array<void*, 256> zeros{};
  observe(create_context(Creation::from_devices, device(),
                         cl::Properties().platform(reinterpret_cast<cl_platform_id>(zeros.data()))));
}

CLGL_TEST_P(Properties, RejectAnUnknownName, creations(covers("PROP-06"), covers("PROP-07"))) {
  EXPECT_CL_ERROR(create_context(param, device(), platform_properties().add(unknown_name, std::intptr_t{1})),
                  CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(create_context(param, device(), cl::Properties().add(unknown_name, nullptr).platform(platform())),
                  CL_INVALID_PROPERTY);
}

CLGL_TEST_P(Properties, RejectARepeatedName, creations(covers("PROP-08"), covers("PROP-09"))) {
  EXPECT_CL_ERROR(create_context(param, device(), platform_properties().platform(platform())), CL_INVALID_PROPERTY);
}

CLGL_TEST_P(Properties, AcceptUserSync, creations(), covers("PROP-10")) {
  for (const bool value : {true, false})
    EXPECT_CL_SUCCESS(create_context(param, device(), platform_properties().interop_user_sync(value)));
}

CLGL_TEST_P(Properties, RejectAUserSyncThatIsNoBoolean, creations(), covers("PROP-11")) {
  EXPECT_CL_ERROR(
      create_context(param, device(), platform_properties().add(CL_CONTEXT_INTEROP_USER_SYNC, std::intptr_t{2})),
      CL_INVALID_PROPERTY);
}

CLGL_TEST(Properties, PreferredUserSyncIsABoolean, covers("PROP-12")) {
  const auto answer = cl::info_list<cl_bool>(device(), CL_DEVICE_PREFERRED_INTEROP_USER_SYNC);
  ASSERT_EQ(answer.size(), 1U);
  EXPECT_LE(answer[0], cl_bool{CL_TRUE});
}

CLGL_TEST_P(Properties, ReadBackAsGiven, creations(), covers("PROP-21")) {
  expect_echo(param, device(), platform_properties());
}

CLGL_TEST_P(Properties, ReadBackInOrder, creations(), covers("PROP-21", "PROP-10")) {
  for (const auto& given : {platform_properties().interop_user_sync(true),
                            cl::Properties().interop_user_sync(false).platform(platform())}) {
    expect_echo(param, device(), given);
  }
}

CLGL_TEST(Properties, ReadBackEmptyIfLeftOut, covers("PROP-22")) {
  auto* raw = create_context(Creation::from_devices, device(), nullptr);
  if (cl::last_errcode() == CL_INVALID_PLATFORM) skip("the implementation picks no platform by itself");
  const auto echo = cl::info_list<cl_context_properties>(created(raw), CL_CONTEXT_PROPERTIES);
  EXPECT_TRUE(echo.empty() || echo == cl::Properties().list());
}

CLGL_TEST(Properties, DoNotReadBackIntoTooLittleRoom, covers("PROP-23")) {
  std::array<cl_context_properties, 3> room{};
  EXPECT_CL_ERROR(clGetContextInfo(context(), CL_CONTEXT_PROPERTIES, sizeof room - 1, room.data(), nullptr),
                  CL_INVALID_VALUE);
}

}  // namespace clgl
