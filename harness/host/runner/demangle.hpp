#pragma once

#include <string>
#include <string_view>

namespace clgl::runner {

// With the C++ names of a worker's backtrace as they are written in the source.
std::string demangled(std::string_view output);

}  // namespace clgl::runner
