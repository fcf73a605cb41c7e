#pragma once

#include <string>

#include "cl/library.hpp"

namespace clgl::cl {

// The ICD loader, or on macOS the system's framework.
Library loader_library();

// "OpenCL ICD Loader 2.3.1", "Wine 8.0". Empty for a loader that does not say.
std::string describe_loader();

}  // namespace clgl::cl
