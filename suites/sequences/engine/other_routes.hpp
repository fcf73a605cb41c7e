#pragma once

#include "sequences/engine/action.hpp"

namespace clgl::sequence {

// Programs are written for cl_khr_gl_sharing. On another route a step takes the nearest way that the route has, or
// nothing if it has none.
std::optional<Step> carried_over(Step step, RouteName route);

}  // namespace clgl::sequence
