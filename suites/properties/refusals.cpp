// Property lists that name GL rightly, on a driver that cannot share with it.

#include "support/creation.hpp"
#include "support/gl_properties.hpp"

namespace clgl {

// Where the driver has sharing, but not with this GL: another window system, or GL on another GPU.
struct RefusedGl : GlTest {
  void require_refusal() {
    if (facts().winsys.at(winsys()).sharing != Sharing::refused) skip("the driver does not refuse this GL context");
  }
};

CLGL_TEST(RefusedGl, GetsAListedError, cites("PROP-41", "PROP-43"), khr_rules()) {
  require_refusal();
  EXPECT_CL_ERROR(create_context(Creation::from_devices, device(), gl_properties()), CL_INVALID_OPERATION,
                  CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, CL_INVALID_PROPERTY);
}

CLGL_TEST(RefusedGl, IsNotSaidToSuitTheDevice, cites("INFO-28", "INFO-31"), khr_rules(), has_context_and_display()) {
  require_refusal();
  std::array<cl_device_id, 64> named{};
  EXPECT_CL_ERROR(
      clGetGLContextInfoKHR(gl_properties(), CL_DEVICES_FOR_GL_CONTEXT_KHR, sizeof named, named.data(), nullptr),
      CL_SUCCESS, CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  // A C program has no probe to tell it that the driver refuses this GL.
  notes::in_c(!contains(named, device()),
              "!lists_the_device($CL_DEVICES_FOR_GL_CONTEXT_KHR) || makes_a_context($properties)");
  EXPECT_EQ(std::count(named.begin(), named.end(), device()), 0);
}

using NoSharing = GlTest;

CLGL_TEST_P(NoSharing, GlPropertiesAreUnknown, creations(), covers("PROP-50"), has_context_and_display()) {
  // cl_khr_gl_event depends on sharing, so a driver that lists it claims both.
  if (facts().shares() || facts().advertises_sharing() || facts().has_extension("cl_khr_gl_event"))
    skip("the driver has GL sharing");
  EXPECT_CL_ERROR(create_context(param, device(), gl_properties()), CL_INVALID_PROPERTY);
}

}  // namespace clgl
