#pragma once

#include "fixture/test.hpp"

namespace clgl {

// A context of the compatibility profile, which is not bound. Skips the test where GL has none. `current` is the
// calling thread's context, and is so again afterwards.
inline std::unique_ptr<gl::Context> compatibility_context(Winsys winsys, gl::Context& current) {
  std::unique_ptr<gl::Context> context;
  try {
    context = gl::make_context(winsys, gl::Profile::compatibility);
  } catch (const gl::ContextError& error) {
    gl::make_context(winsys);  // the profile is optional, but a GL that gives no context at all is broken
    skip(error.what());
  }
  if (winsys == Winsys::gles) return context;  // OpenGL ES has no profiles

  const gl::Bound bound(*context, &current);
  GLint profile = 0;
  glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
  if ((profile & GL_CONTEXT_CORE_PROFILE_BIT) != 0) skip("GL gives the core profile in place of the compatibility one");
  return context;
}

}  // namespace clgl
