// What a check reports. A check prints nothing, changes nothing and knows no error code.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "check/ids.hpp"
#include "layer/gl_object.hpp"
#include "layer/properties.hpp"

namespace clgl::checks {

using reference::GlObject;
using reference::Property;

struct GlName {
  enum class Kind { buffer, texture, renderbuffer, egl_image };

  Kind kind;
  cl_GLuint name;

  friend auto operator<=>(const GlName&, const GlName&) = default;
};

GlName gl_name(const GlObject& object);

// For example "GL buffer 3".
std::string to_string(const GlName& object);

const char* property_name(cl_context_properties name);

// Where the program made a call, from the innermost frame outwards.
struct Place {
  std::vector<std::uintptr_t> return_addresses;
  std::vector<std::string> script_frames;

  friend auto operator<=>(const Place&, const Place&) = default;
};

using Object = std::variant<std::monostate, GlName, Property, cl_event>;

// Empty for no object.
std::string to_string(const Object& object);

struct Finding {
  Id id;
  Object object;
  std::string message;
  std::optional<Place> place;  // If the mistake is in an earlier call than the one that shows it.
};

}  // namespace clgl::checks
