#pragma once

#include "gl/texels.hpp"

namespace clgl {

// A box that leaves a margin at both ends of each axis that is long enough, and another margin at each end.
inline cl::Box inner_box(Extent extent) {
  cl::Box box = extent.box();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (box.region[axis] < 4) continue;
    box.origin[axis] = 2;
    box.region[axis] -= 3;
  }
  return box;
}

}  // namespace clgl
