// Property lists that name GL wrongly: the answer is an error, and never a signal.

#include "support/creation.hpp"
#include "support/gl_properties.hpp"

namespace clgl {

struct WrongGl : ContextTest {
  static Traits traits() { return combined({ContextTest::traits(), has_context_and_display()}); }
  GlHandles gl() { return {platform(), gl_context(), winsys()}; }

  void expect_error(Creation creation, const cl::Properties& properties, ErrorCodes codes) {
    append_each_new(codes, errors_for_other_devices(creation, device()));
    EXPECT_CL_ERROR(create_context(creation, device(), properties), codes);
  }

  // By type, "no device suits these properties" holds as well.
  void expect_refusal(Creation creation, const cl::Properties& properties, ErrorCodes codes) {
    if (creation == Creation::from_type) codes.push_back(CL_DEVICE_NOT_FOUND);
    expect_error(creation, properties, codes);
  }
  const ErrorCodes bad_handle{CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, CL_INVALID_PROPERTY};
  const ErrorCodes bad_binding{CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, CL_INVALID_PROPERTY};
};

CLGL_TEST_P(WrongGl, DeadContextIsRefused, dead_context_rule("PROP-35")) {
  expect_refusal(Creation::from_devices, properties_of_a_dead_context(session(), winsys()), bad_handle);
}

CLGL_TEST_P(WrongGl, DeadContextIsRefusedByType, dead_context_rule("PROP-36")) {
  expect_refusal(Creation::from_type, properties_of_a_dead_context(session(), winsys()), bad_handle);
}

CLGL_TEST_P(WrongGl, AnotherDisplayIsRefused, creations(), covers("PROP-37"), only_on({Winsys::egl, Winsys::gles})) {
  const auto other = gl_context().other_display();
  if (!other) skip("there is only one EGL display");
  expect_refusal(param, gl_properties().replace(display_name(winsys()), *other), bad_handle);
}

CLGL_TEST(WrongGl, ContextWithoutDisplay, observes("PROP-39"), may_hang()) {
  observe(create_context(Creation::from_devices, device(), gl().without_display()));
}

CLGL_TEST(WrongGl, DisplayWithoutContext, observes("PROP-39"), may_hang()) {
  observe(create_context(Creation::from_devices, device(), gl().without_context()));
}

CLGL_TEST_P(WrongGl, ForeignWindowSystemIsRefused, creations(), covers("PROP-43")) {
  expect_refusal(param, gl().with_foreign_display(), bad_binding);
}

CLGL_TEST_P(WrongGl, TwoDisplaysAreRefused, creations(), covers("PROP-44")) {
  expect_refusal(param, gl().with_two_displays(), bad_binding);
}

CLGL_TEST_P(WrongGl, ShareGroupWithContextIsRefused, creations(), covers("PROP-45")) {
  expect_refusal(param, gl().with_share_group(), bad_binding);
}

CLGL_TEST_P(WrongGl, UserSyncOnIsRefused, creations(), covers("PROP-47")) {
  expect_error(param, gl_properties().interop_user_sync(true), {CL_INVALID_PROPERTY});
}

CLGL_TEST_P(WrongGl, UserSyncOffIsRefused, creations(), covers("PROP-48")) {
  expect_error(param, gl_properties().interop_user_sync(false), {CL_INVALID_PROPERTY});
}

CLGL_TEST_P(WrongGl, RepeatedNameIsRefused, creations(), covers("PROP-49")) {
  expect_error(param, gl_properties().add(CL_GL_CONTEXT_KHR, gl().context), {CL_INVALID_PROPERTY});
  expect_error(param, gl_properties().add(display_name(winsys()), gl().display), {CL_INVALID_PROPERTY});
}

CLGL_TEST_P(WrongGl, UnknownNameIsRefused, creations(covers("PROP-06"), covers("PROP-07"))) {
  expect_error(param, gl_properties().add(unknown_name, std::intptr_t{1}), {CL_INVALID_PROPERTY});
}

}  // namespace clgl
