#pragma once

#include "reference/gl/object.hpp"

namespace clgl::reference {

// Copy the whole of an object that is unchanged. When they return, every context can see the result.
void read_from_gl(const Gl& gl, const GlObject& object, const Storage& storage, const Mapping& to);
void write_to_gl(const Gl& gl, const GlObject& object, const Storage& storage, const Mapping& from);

}  // namespace clgl::reference
