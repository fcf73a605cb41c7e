#pragma once

namespace clgl::reference {

// From the library that the reference driver, below, has loaded. Null if it has no such function.
void* loaded_gl_function(const char* name);

// glGetIntegerv in whatever context is current on this thread, or 0 if there is none. Links to no GL library.
int current_gl_integer(unsigned name);

bool gl_context_is_current();

// Null if there is none, as on Windows.
void* current_egl_context();

}  // namespace clgl::reference
