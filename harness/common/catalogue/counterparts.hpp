#pragma once

#include <optional>
#include <string>

#include "catalogue/route_name.hpp"

namespace clgl {

// The requirement that a test checks on this route, where on cl_khr_gl_sharing it checks `id`. A requirement of core
// OpenCL is the same on each route. Any other has a counterpart only if the route's counterparts.tsv gives one.
std::optional<std::string> counterpart(RouteName route, std::string_view id);

}  // namespace clgl
