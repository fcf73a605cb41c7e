#pragma once

#include "sequences/engine/place.hpp"

// What several files of ways need in order to go through a framebuffer, or through glCopyImageSubData.
namespace clgl::sequence {

// Whether the step's plane can be a colour attachment that keeps each texel's bits.
bool may_attach(const State& state, const Step& step);

std::string copying_shader(const Format& format);

// GL's own functions disagree on which axis holds the layers of a 1D array.
bool may_copy_image(const Shape& shape);
// Of two boxes with the same size.
void copy_image(const gl::Texture& from, gl::Plane from_plane, const cl::Box& from_box, const gl::Texture& to,
                gl::Plane to_plane, const gl::Origin& to_origin);
inline Need can_copy_images() { return need::gl(4, 3) | need::gles(3, 2); }

// For the functions that take a cube map's faces for its layers.
gl::GlSize origin_with_face(gl::Plane plane, gl::Origin origin);

}  // namespace clgl::sequence
