#pragma once

namespace clgl::reference {

// glGetIntegerv in whatever context is current on this thread, or 0 if there is none. Links to no GL library.
int current_gl_integer(unsigned name);

bool gl_context_is_current();

}  // namespace clgl::reference
