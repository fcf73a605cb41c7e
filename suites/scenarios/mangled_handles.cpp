// The mistakes that bindings have made with GL handles. Where a driver accepts one, the fountain is run on it.

#include "scenarios/fountain.hpp"
#include "support/creation.hpp"
#include "support/gl_properties.hpp"

namespace clgl {
namespace {

enum class GlHandle { context, display };
enum class Mangling { address, low_half };

Cases<std::pair<GlHandle, Mangling>> manglings() {
  return cross(Cases<GlHandle>{{"context", GlHandle::context}, {"display", GlHandle::display}},
               Cases<Mangling>{{"address", Mangling::address}, {"low_half", Mangling::low_half}});
}

}  // namespace

using MangledHandle = ContextTest;

CLGL_TEST_P(MangledHandle, InTheFountain, manglings(), observes("PROP-38"), has_context_and_display(), isolated(),
            time_limit(15)) {
  const cl_context_properties name = param.first == GlHandle::context ? CL_GL_CONTEXT_KHR : display_name(winsys());
  const cl_context_properties handle = gl_properties().value_of(name);
  const auto mangled = param.second == Mangling::address ? reinterpret_cast<std::uintptr_t>(&handle)
                                                         : std::uintptr_t{static_cast<std::uint32_t>(handle)};
  if (mangled == static_cast<std::uintptr_t>(handle)) skip("the handle fits in 32 bits");

  const auto made = observe(create_context(Creation::from_type, device(), gl_properties().replace(name, mangled)));
  if (!made) return;
  SharingCompute sharing(route(), member_or_skip(made, device()), made);
  Fountain fountain(sharing);
  for (int frame = 0; frame < 10; ++frame) {
    fountain.advance();
    fountain.advance_on_host();
  }
  ASSERT_TEXELS(fountain.draw(), fountain.expected_picture(), 1);
  observe("the fountain is drawn rightly all the same");
}

}  // namespace clgl
