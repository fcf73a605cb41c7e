#include "sequences/actions/drawing.hpp"

#include "embedded/copy_texels.glsl.hpp"

namespace clgl::sequence {

bool may_attach(const State& state, const Step& step) {
  const ObjectState& object = state.object_of(step);
  const Shape& shape = object.shape;
  if (shape.is_buffer() || shape.target->axes() == 1 || shape.has_target(GL_TEXTURE_1D_ARRAY)) return false;
  // A level below the base is no complete attachment.
  return object.plane_for(step).level >= object.base_level &&
         (takes_any_bits(*shape.format) || shape.format->encoding == Encoding::floating);
}

std::string copying_shader(const Format& format) {
  const char* prefix = !format.is_integer() ? "" : format.encoding == Encoding::signed_integer ? "i" : "u";
  return fmt::format("#define SAMPLER {0}sampler2D\n#define COLOUR {0}vec4\n{1}", prefix, embedded::copy_texels_glsl);
}

bool may_copy_image(const Shape& shape) {
  return !shape.is_buffer() && !shape.target->is_buffer() && !shape.has_target(GL_TEXTURE_1D_ARRAY) &&
         shape.format->packed_order == GL_NONE;
}

gl::GlSize origin_with_face(gl::Plane plane, gl::Origin origin) {
  if (plane.face != nullptr && plane.face->is_cube_face()) origin[2] = plane.face - cube_faces().data();
  return gl::GlSize(origin);
}

void copy_image(const gl::Texture& from, gl::Plane from_plane, const cl::Box& from_box, const gl::Texture& to,
                gl::Plane to_plane, const gl::Origin& to_origin) {
  const auto [from_x, from_y, from_z] = origin_with_face(from_plane, from_box.origin);
  const auto [to_x, to_y, to_z] = origin_with_face(to_plane, to_origin);
  const auto [width, height, depth] = gl::GlSize(from_box.region);
  glCopyImageSubData(from.name(), from.target().binding(), from_plane.level, from_x, from_y, from_z, to.name(),
                     to.target().binding(), to_plane.level, to_x, to_y, to_z, width, height, depth);
}

}  // namespace clgl::sequence
