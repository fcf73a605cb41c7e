#pragma once

namespace clgl::reference {

// glGetIntegerv in whatever context is current on this thread, or 0 if there is none. Links to no GL library.
int current_gl_integer(unsigned name);

bool gl_context_is_current();

// Null if there is none, as on Windows.
void* current_egl_context();

}  // namespace clgl::reference
