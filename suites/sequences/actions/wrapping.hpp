#pragma once

#include "sequences/engine/world.hpp"

namespace clgl::sequence {

// The arguments of the clCreateFromGL call for one plane of an object.
struct Wrap {
  Wrap(World& world, const Step& step);

  cl_context context;
  cl_mem_flags flags;
  gl::Plane plane;  // a buffer's has no face
  GLuint name;

  // Unchecked.
  cl_mem operator()(cl_int* errcode_ret = errcode()) const;
};

cl_mem_flags flags_for(Access access);

}  // namespace clgl::sequence
