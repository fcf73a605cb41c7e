// Checks of a GL object. They make no GL call: the caller says what it has seen, or how to ask.
#pragma once

#include <functional>

#include "check/finding.hpp"

namespace clgl::checks {

inline constexpr GLenum texture_border = 0x1005;  // GL_TEXTURE_BORDER, which the core profile lacks.

// glGetTexParameteriv and glGetTexLevelParameteriv. A query that this GL lacks gives 0.
struct TextureQueries {
  std::function<GLint(GLenum name)> of_texture;
  std::function<GLint(const GlObject& level, GLenum name)> of_level;
};
std::optional<Finding> check_texture_level(const GlObject& texture, const TextureQueries& ask);

std::optional<Finding> check_has_storage(const GlObject& object, bool has_storage);

// An object now, against the time when it was shared.
struct SharedState {
  bool exists = true;
  bool same_storage = true;
};
std::optional<Finding> check_unchanged(GlName object, const SharedState& state);

}  // namespace clgl::checks
