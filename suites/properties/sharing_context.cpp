// Property lists that name GL rightly.

#include "fixture/probe.hpp"
#include "support/creation.hpp"
#include "support/gl_properties.hpp"
#include "support/shared_object.hpp"

namespace clgl {
namespace {

Cases<std::monostate> bindings() {
  const auto row = [](Winsys winsys, const char* id) {
    return Case<std::monostate>{"", {}, combined({only_on({winsys}), covers(id)})};
  };
  return {row(Winsys::glx, "PROP-25"), row(Winsys::gles, "PROP-26"), row(Winsys::egl, "PROP-27"),
          row(Winsys::wgl, "PROP-28"), row(Winsys::cgl, "PROP-29")};
}

}  // namespace

struct SharingContext : SharingTest {
  // Each device of a context that was made must share, whichever ones the driver chose.
  void expect_to_share(Creation creation, const cl::Properties& properties) {
    const auto made = context_or_skip(creation, device(), properties);
    const auto members = cl::info_list<cl_device_id>(made, CL_CONTEXT_DEVICES);
    EXPECT_FALSE(members.empty());
    for (auto* member : members) {
      SharingCompute sharing(route(), member, made);
      share_one_buffer(sharing);
      checking("ACQ-35");
    }
  }
};

CLGL_TEST_P(SharingContext, IsMadeForTheBinding, bindings()) {
  expect_to_share(Creation::from_devices, gl_properties());
}

CLGL_TEST(SharingContext, IsMadeFromAType, covers("PROP-30", "ACQ-35")) {
  checking("PROP-30");
  expect_to_share(Creation::from_type, gl_properties());
}

CLGL_TEST_P(SharingContext, TakesThePlatformLast, creations(covers("PROP-01"), covers("PROP-30"))) {
  expect_to_share(param, gl_context().sharing_properties().platform(platform()));
}

CLGL_TEST(SharingContext, NeedsNoCurrentGlContext, covers("PROP-31")) {
  gl_context().unbind();
  SharingCompute sharing(route(), device(), gl_context());
  gl_context().bind();
  share_one_buffer(sharing);
}

CLGL_TEST(SharingContext, FollowsTheNamedGlContextAndNotTheCurrentOne, covers("PROP-31")) {
  const auto named = gl::make_context(winsys());
  const gl::Buffer decoy(noise(64, Seed::third));
  const gl::Bound bound_at_the_end(*named, &gl_context());
  gl_context().bind();
  SharingCompute sharing(route(), device(), *named);
  named->bind();
  share_one_buffer(sharing);
}

CLGL_TEST_P(SharingContext, ReachesTheWholeShareGroup, object_kinds(), covers("PROP-32")) {
  const auto sibling = gl_context().make_shared();
  const gl::Bound bound(*sibling, &gl_context());
  const SharedObject object(compute(), param);
  auto held = acquire({object});
  EXPECT_BYTES(object.read_in_cl(), object.content());
  object.add_in_cl(1);
  held.release();
  EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
}

CLGL_TEST_P(SharingContext, ReadsItsPropertiesBackWhole, creations(), covers("PROP-33"), has_context_and_display()) {
  const GlHandles gl(platform(), gl_context(), winsys());
  const auto reversed =
      cl::Properties().add(display_name(winsys()), gl.display).add(CL_GL_CONTEXT_KHR, gl.context).platform(platform());
  expect_echo(param, device(), param == Creation::from_devices ? gl_properties() : reversed);
}

// The specification gives each property a default, but does not say that a list may name it with that value.
CLGL_TEST_P(SharingContext, IsOrdinaryWithDefaultValues, creations(), observes("PROP-34"), has_context_and_display()) {
  const auto defaults = platform_properties().add(CL_GL_CONTEXT_KHR, nullptr).add(display_name(winsys()), nullptr);
  const auto made = observe(create_context(param, device(), defaults));
  if (!made) return;
  const GlObject object(ObjectKind::buffer);
  observe(clCreateFromGLBuffer(made, CL_MEM_READ_WRITE, object.name(), errcode()));
}

CLGL_TEST_P(SharingContext, IsOneOfSeveralOnAGlContext, bindings()) {
  SharingCompute second(route(), device(), gl_context());
  share_one_buffer(second);
  share_one_buffer(compute());
  share_one_buffer(second);
}

}  // namespace clgl
