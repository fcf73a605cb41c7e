#pragma once

#include <set>
#include <string>
#include <vector>

namespace clgl::repro {

// The lines of OpenCL C or GLSL that count when it is built with these options. Where kernels are named, the other
// kernels are left out, with the macros that only they use.
std::vector<std::string> lines_in_use(const std::string& source, const std::string& options,
                                      const std::set<std::string>& kernels);

}  // namespace clgl::repro
