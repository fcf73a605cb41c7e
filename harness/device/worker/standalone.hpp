#pragma once

namespace clgl::worker {

// Runs as an ordinary GoogleTest binary, on the first device that CLGL_DEVICE, CLGL_REFERENCE_ON, CLGL_FAULT and
// CLGL_GL_DEVICE choose. Returns the exit status.
int run_standalone();

}  // namespace clgl::worker
