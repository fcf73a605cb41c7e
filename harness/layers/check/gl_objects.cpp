#include "check/gl_objects.hpp"

namespace clgl::checks {

std::optional<Finding> check_complete(GlName texture, const TextureState& state) {
  if (state.faces_agree && (state.has_all_levels || !state.samples_mipmaps)) return std::nullopt;
  const char* reason =
      state.samples_mipmaps ? "GL_TEXTURE_MIN_FILTER asks for levels that it lacks" : "its faces differ";
  return Finding{Id::incomplete_texture, texture, to_string(texture) + " is incomplete: " + reason};
}

std::optional<Finding> check_unchanged(GlName object, const SharedState& state) {
  if (!state.exists) {
    return Finding{Id::deleted_while_shared, object, to_string(object) + " was deleted while it was shared"};
  }
  if (!state.same_storage) {
    return Finding{Id::respecified_while_shared, object,
                   to_string(object) + " was resized or given another format while it was shared"};
  }
  if (!state.buffer_exists) {
    return Finding{Id::texture_buffer_deleted, object,
                   "the buffer of " + to_string(object) + " was deleted while it was shared"};
  }
  return std::nullopt;
}

}  // namespace clgl::checks
