// GL's side of the layer: what the preloaded library calls, and what OpenCL's side needs from it.
#pragma once

#include "watch/gl_queries.hpp"

namespace clgl::watch {

// The calling thread's context, if it has one whose making was seen.
checks::GlContext* current_context();
GlQueries* current_gl();

// Whether the window system says that this context is current, which it may be without having been seen.
bool is_current_by_the_window_system(void* handle, bool is_egl);

// Asking GL at each draw is slow. So a draw is inspected only while OpenCL has objects, and for so many after an object
// is shared or an acquire has not waited for GL.
inline constexpr int draws_inspected_on_suspicion = 4096;

void observe_uses(clgl_observer& observer);

}  // namespace clgl::watch
