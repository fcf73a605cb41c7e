#include "check/finding.hpp"

#include <fmt/format.h>

namespace clgl::checks {

std::string to_string(const GlName& object) {
  if (object.kind == GlName::Kind::egl_image) return fmt::format("EGL image {}", object.name);
  const char* kind = object.kind == GlName::Kind::texture  ? "texture"
                     : object.kind == GlName::Kind::buffer ? "buffer"
                                                           : "renderbuffer";
  return fmt::format("GL {} {}", kind, object.name);
}

}  // namespace clgl::checks
