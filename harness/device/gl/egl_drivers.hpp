#pragma once

#include <string>
#include <vector>

namespace clgl::gl {

// libglvnd passes over a registered EGL driver that does not load, and says nothing. This tries each again, and gives
// the system's error for those that fail.
std::vector<std::string> egl_driver_errors();

}  // namespace clgl::gl
