#pragma once

#include "runner/worker.hpp"

namespace clgl::runner {

// An X server resets when its last client leaves, and turns away those that come meanwhile. This keeps a connection to
// DISPLAY open until the process ends, so that no worker is ever the last. Where there is no server it does nothing.
void hold_display(Seconds patience);

}  // namespace clgl::runner
