#pragma once

#include <string>
#include <vector>

namespace clgl::watch {

// The frames of the CPython script that this thread is running, innermost first. None for any other thread.
std::vector<std::string> python_frames();

}  // namespace clgl::watch
