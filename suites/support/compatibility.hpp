#pragma once

#include "fixture/test.hpp"

namespace clgl {

// A context of the compatibility profile, which is not bound. Skips the test where GL has none.
inline std::unique_ptr<gl::Context> compatibility_context(Winsys winsys) {
  try {
    return gl::make_context(winsys, gl::Profile::compatibility);
  } catch (const gl::ContextError& error) {
    gl::make_context(winsys);  // the profile is optional, but a GL that gives no context at all is broken
    skip(error.what());
  }
}

}  // namespace clgl
