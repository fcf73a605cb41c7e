#include "check/gl_objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace clgl::checks {
namespace {

struct LevelShape {
  GLint width;
  GLint height;
  GLint depth;
  GLint internal_format;
  GLint red_bits;  // tells unsized formats apart

  friend bool operator==(const LevelShape&, const LevelShape&) = default;
};

LevelShape shape_of(const GlObject& level, const TextureQueries& ask) {
  const auto get = [&](GLenum name) { return ask.of_level(level, name); };
  return {get(GL_TEXTURE_WIDTH), get(GL_TEXTURE_HEIGHT), get(GL_TEXTURE_DEPTH), get(GL_TEXTURE_INTERNAL_FORMAT),
          get(GL_TEXTURE_RED_SIZE)};
}

// Layers keep their number.
LevelShape halved(LevelShape shape, GLenum target) {
  shape.width = std::max(shape.width / 2, 1);
  if (target != GL_TEXTURE_1D_ARRAY) shape.height = std::max(shape.height / 2, 1);
  if (target == GL_TEXTURE_3D) shape.depth = std::max(shape.depth / 2, 1);
  return shape;
}

GLint levels_of_a_full_chain(const LevelShape& shape, GLenum target) {
  const GLint longest = std::max(
      {shape.width, target == GL_TEXTURE_1D_ARRAY ? 1 : shape.height, target == GL_TEXTURE_3D ? shape.depth : 1});
  return static_cast<GLint>(std::bit_width(static_cast<unsigned>(longest)));
}

// Counted, because a GL may have immutable textures and no GL_TEXTURE_IMMUTABLE_LEVELS.
GLint allocated_levels(const GlObject& texture, const TextureQueries& ask) {
  const GLint most = levels_of_a_full_chain(shape_of({texture.target, texture.name, 0}, ask), texture.target);
  GLint levels = 1;
  while (levels < most && ask.of_level({texture.target, texture.name, levels}, GL_TEXTURE_WIDTH) > 0) ++levels;
  return levels;
}

// Whether each level up to `last`, on each face, follows from the base level.
bool is_complete(const GlObject& base, GLint last, const TextureQueries& ask) {
  LevelShape expected = shape_of(base, ask);
  const GLenum first_face = base.is_cube_face() ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : base.target;
  const GLenum last_face = base.is_cube_face() ? GL_TEXTURE_CUBE_MAP_NEGATIVE_Z : base.target;
  for (GLint level = base.level; level <= last; ++level) {
    for (GLenum face = first_face; face <= last_face; ++face) {
      if (shape_of({face, base.name, level}, ask) != expected) return false;
    }
    expected = halved(expected, base.target);
  }
  return true;
}

std::optional<Finding> check_level_range(const GlObject& texture, GLint first, GLint last) {
  if (texture.level >= first && texture.level <= last) return std::nullopt;
  return Finding{
      Id::level_out_of_range, gl_name(texture),
      fmt::format("level {} of {} is {} level, {}", texture.level, to_string(gl_name(texture)),
                  texture.level < first ? "below its base" : "above its last", texture.level < first ? first : last)};
}

std::optional<Finding> check_complete(const GlObject& base, GLint last, const TextureQueries& ask) {
  const GLint filter = ask.of_texture(GL_TEXTURE_MIN_FILTER);
  const bool samples_mipmaps = filter != GL_NEAREST && filter != GL_LINEAR;
  if (is_complete(base, samples_mipmaps ? last : base.level, ask)) return std::nullopt;
  const char* reason =
      is_complete(base, base.level, ask) ? "GL_TEXTURE_MIN_FILTER asks for levels that it lacks" : "its faces differ";
  return Finding{Id::incomplete_texture, gl_name(base), to_string(gl_name(base)) + " is incomplete: " + reason};
}

}  // namespace

std::optional<Finding> check_texture_level(const GlObject& texture, const TextureQueries& ask) {
  if (texture.target == GL_TEXTURE_BUFFER || texture.target == GL_TEXTURE_RECTANGLE || texture.is_multisample()) {
    return check_level_range(texture, 0, 0);
  }
  GlObject base{texture.target, texture.name, ask.of_texture(GL_TEXTURE_BASE_LEVEL)};
  GLint last = ask.of_texture(GL_TEXTURE_MAX_LEVEL);
  if (ask.of_texture(GL_TEXTURE_IMMUTABLE_FORMAT) != GL_FALSE) {
    const GLint levels = allocated_levels(texture, ask);
    base.level = std::min(base.level, levels - 1);
    last = std::clamp(last, base.level, levels - 1);
  }
  if (texture.level < base.level) return check_level_range(texture, base.level, last);

  const LevelShape shape = shape_of(base, ask);
  if (auto empty = check_has_storage(texture, std::min({shape.width, shape.height, shape.depth}) > 0)) return empty;
  if (ask.of_level(base, texture_border) != 0) {
    return Finding{Id::unshareable_image, gl_name(texture), to_string(gl_name(texture)) + " has a border"};
  }
  last = std::min(last, base.level + levels_of_a_full_chain(shape, texture.target) - 1);
  if (auto outside = check_level_range(texture, base.level, last)) return outside;
  return check_complete(base, last, ask);
}

std::optional<Finding> check_has_storage(const GlObject& object, bool has_storage) {
  if (has_storage) return std::nullopt;
  const std::string level = object.level > 0 ? fmt::format("level {} of ", object.level) : "";
  return Finding{Id::no_storage, gl_name(object), level + to_string(gl_name(object)) + " has no storage"};
}

std::optional<Finding> check_unchanged(GlName object, const SharedState& state) {
  if (!state.exists) {
    return Finding{Id::deleted_while_shared, object, to_string(object) + " was deleted while it was shared"};
  }
  if (state.same_storage) return std::nullopt;
  return Finding{Id::respecified_while_shared, object,
                 to_string(object) + " was resized or otherwise specified anew while it was shared"};
}

}  // namespace clgl::checks
