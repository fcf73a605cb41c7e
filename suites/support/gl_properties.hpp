#pragma once

#include <variant>

#include "fixture/test.hpp"

// Property lists that name GL wrongly, for the calls that must refuse them.
namespace clgl {

// CGL names a share group where the others name a context and a display.
inline Traits has_context_and_display() { return not_on({Winsys::cgl}); }

// For a test that holds a driver to cl_khr_gl_sharing's own codes or queries, and covers no row that says so.
inline Traits khr_rules() { return needs(parse_need("KHR rules")); }

inline cl_context_properties display_name(Winsys winsys) {
  if (winsys == Winsys::glx) return CL_GLX_DISPLAY_KHR;
  return winsys == Winsys::wgl ? CL_WGL_HDC_KHR : CL_EGL_DISPLAY_KHR;
}

// Of a window system that this operating system does not have.
inline cl_context_properties foreign_display_name(Winsys winsys) {
  return winsys == Winsys::wgl ? CL_GLX_DISPLAY_KHR : CL_WGL_HDC_KHR;
}

struct GlHandles {
  cl_platform_id platform;
  cl_context_properties context;
  cl_context_properties display;
  Winsys winsys;

  GlHandles(cl_platform_id owner, const gl::Context& gl, Winsys system)
      : platform(owner),
        context(gl.sharing_properties().value_of(CL_GL_CONTEXT_KHR)),
        display(gl.sharing_properties().value_of(display_name(system))),
        winsys(system) {}

  cl::Properties without_display() const { return cl::Properties().platform(platform).add(CL_GL_CONTEXT_KHR, context); }
  cl::Properties without_context() const {
    return cl::Properties().platform(platform).add(display_name(winsys), display);
  }
  cl::Properties right() const { return without_display().add(display_name(winsys), display); }
  cl::Properties with_foreign_display() const { return without_display().add(foreign_display_name(winsys), display); }
  cl::Properties with_two_displays() const { return right().add(foreign_display_name(winsys), display); }
  cl::Properties with_share_group() const { return without_display().cgl(context); }
};

// Of a context that has been destroyed. On GLX that is a wild pointer, so there a test can only record what happens.
inline cl::Properties properties_of_a_dead_context(Session& session, Winsys winsys) {
  return session.properties_for(*gl::make_context(winsys));
}

inline Cases<std::monostate> dead_context_rule(const char* id) {
  return {{"", {}, combined({covers(id), not_on({Winsys::glx, Winsys::cgl})})},
          {"", {}, combined({observes(id), only_on({Winsys::glx}), may_hang()})}};
}

}  // namespace clgl
