// clGetGLContextInfoKHR: which devices can share with a GL context.

#include "fixture/probe.hpp"
#include "support/creation.hpp"
#include "support/gl_properties.hpp"

namespace clgl {
namespace {

Cases<cl_gl_context_info> device_queries(const Traits& current = {}, const Traits& all = {}) {
  return {{"current", CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, current}, {"all", CL_DEVICES_FOR_GL_CONTEXT_KHR, all}};
}

}  // namespace

struct GlContextInfo : ContextTest {
  static Traits traits() { return combined({ContextTest::traits(), has_context_and_display()}); }
  GlHandles gl() { return {platform(), gl_context(), winsys()}; }

  cl_int ask(const cl_context_properties* properties, cl_gl_context_info query = CL_DEVICES_FOR_GL_CONTEXT_KHR) {
    return clGetGLContextInfoKHR(properties, query, sizeof answer, answer.data(), &answer_size);
  }

  std::vector<cl_device_id> devices_for(cl_gl_context_info query) {
    check(ask(gl_properties(), query));
    return {answer.begin(),
            answer.begin() + static_cast<std::ptrdiff_t>(std::min(answer_size / sizeof(cl_device_id), answer.size()))};
  }

  std::array<cl_device_id, 64> answer{};
  std::size_t answer_size = 0;
};

CLGL_TEST_P(GlContextInfo, NamesDevicesOfThePlatform, device_queries(covers("INFO-24"), covers("INFO-25"))) {
  const auto named = devices_for(param);
  EXPECT_EQ(answer_size, named.size() * sizeof(cl_device_id));
  EXPECT_TRUE(param == CL_DEVICES_FOR_GL_CONTEXT_KHR || named.size() <= 1);
  notes::in_c(std::ranges::all_of(named, [&](auto* each) { return contains(cl::devices_of(platform()), each); }),
              fmt::format("are_of_the_platform(${0}, #{0})", khronos::cl_value_name(param)));
  for (auto* each : named)
    EXPECT_TRUE(contains(cl::devices_of(platform()), each)) << "it names something that is no device of the platform";
}

CLGL_TEST(GlContextInfo, ListsTheDeviceThatShares, covers("INFO-25")) {
  // The extension's issue 7 lets a driver share with a GL context for which it names no device.
  if (devices_for(CL_DEVICES_FOR_GL_CONTEXT_KHR).empty()) skip("no device is named for the GL context");
  EXPECT_TRUE(contains(devices_for(CL_DEVICES_FOR_GL_CONTEXT_KHR), device()));
}

CLGL_TEST(GlContextInfo, ListsTheCurrentDevice, covers("INFO-26")) {
  const auto current = devices_for(CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR);
  if (current.empty()) skip("no device is current for the GL context");
  EXPECT_TRUE(contains(devices_for(CL_DEVICES_FOR_GL_CONTEXT_KHR), current[0]));
}

CLGL_TEST(GlContextInfo, NamesADeviceThatCanShare, covers("INFO-24")) {
  const auto current = devices_for(CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR);
  if (current.empty()) skip("no device is current for the GL context");
  SharingCompute sharing(route(), current[0], gl_context());
  share_one_buffer(sharing);
}

// The list need not name each device that can share, so one that is accepted must only prove that it can.
CLGL_TEST(GlContextInfo, DevicesLeftOutAreRefused, covers("PROP-46")) {
  auto others = cl::devices_of(platform());
  for (auto* able : devices_for(CL_DEVICES_FOR_GL_CONTEXT_KHR)) std::erase(others, able);
  if (others.empty()) skip("each device of the platform can share with this GL context");
  for (auto* other : others) {
    auto* const made = create_context(Creation::from_devices, other, gl_properties());
    if (cl::last_errcode() != CL_SUCCESS) {
      EXPECT_CL_ERROR(made, CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, CL_INVALID_DEVICE);
      continue;
    }
    SharingCompute sharing(route(), other, created(made));
    share_one_buffer(sharing);
  }
}

CLGL_TEST(GlContextInfo, CurrentDevice, observes("INFO-29")) {
  const auto current = devices_for(CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR);
  observe(current.empty() ? "there is none" : current[0] == device() ? "it is this device" : "it is another device");
}

CLGL_TEST_P(GlContextInfo, GivesTheSizeAlone, device_queries(), covers("INFO-27")) {
  std::size_t size = 1;
  ASSERT_CL_SUCCESS(clGetGLContextInfoKHR(gl_properties(), param, 0, nullptr, &size));
  EXPECT_EQ(size, devices_for(param).size() * sizeof(cl_device_id));
}

CLGL_TEST_P(GlContextInfo, RejectsADeadContext, dead_context_rule("INFO-30")) {
  EXPECT_CL_ERROR(ask(properties_of_a_dead_context(session(), winsys())), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

// The display is no handle of the other window system, so that error fits too.
CLGL_TEST(GlContextInfo, RejectsAForeignWindowSystem, covers("INFO-33")) {
  EXPECT_CL_ERROR(ask(gl().with_foreign_display()), CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

CLGL_TEST(GlContextInfo, RejectsTwoDisplays, covers("INFO-34")) {
  EXPECT_CL_ERROR(ask(gl().with_two_displays()), CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

CLGL_TEST(GlContextInfo, RejectsAShareGroupWithAContext, covers("INFO-35")) {
  EXPECT_CL_ERROR(ask(gl().with_share_group()), CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

CLGL_TEST(GlContextInfo, RejectsAnUnknownProperty, covers("INFO-36")) {
  EXPECT_CL_ERROR(ask(gl_properties().add(unknown_name, std::intptr_t{1})), CL_INVALID_VALUE);
}

CLGL_TEST(GlContextInfo, RejectsAnUnknownQuery, covers("INFO-37")) {
  EXPECT_CL_ERROR(ask(gl_properties(), unknown_name), CL_INVALID_VALUE);
}

CLGL_TEST_P(GlContextInfo, RejectsTooLittleRoom, device_queries(), covers("INFO-38")) {
  if (devices_for(param).empty()) skip("the answer is empty");
  EXPECT_CL_ERROR(clGetGLContextInfoKHR(gl_properties(), param, answer_size - 1, answer.data(), nullptr),
                  CL_INVALID_VALUE);
}

CLGL_TEST(GlContextInfo, IncompleteLists, observes("INFO-39"), may_hang()) {
  observe(ask(gl_properties().add(CL_GL_CONTEXT_KHR, gl().context)));
  observe(ask(gl_properties().interop_user_sync(true)));
  observe(ask(platform_properties()));
  observe(ask(nullptr));
}

}  // namespace clgl
