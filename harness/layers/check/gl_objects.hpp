// Checks of a GL object. They make no GL call: the caller says what it has seen.
#pragma once

#include "check/finding.hpp"

namespace clgl::checks {

struct TextureState {
  bool faces_agree = true;  // At the base level. Only a cube map has several.
  bool has_all_levels = true;
  bool samples_mipmaps = false;
};
std::optional<Finding> check_complete(GlName texture, const TextureState& state);

// An object now, against the time when it was shared.
struct SharedState {
  bool exists = true;
  bool same_storage = true;
  bool buffer_exists = true;  // Of a buffer texture.
};
std::optional<Finding> check_unchanged(GlName object, const SharedState& state);

}  // namespace clgl::checks
