// What a check reports. A check prints nothing, changes nothing and knows no error code.
#pragma once

#include <CL/cl_gl.h>

#include <optional>
#include <string>
#include <variant>

#include "layer/properties.hpp"

namespace clgl::checks {

// An id is stable: it keeps its number and its meaning, and a new one takes the next number.
enum class Id {
  several_window_systems = 1,
  window_system_absent = 2,
  context_without_display = 3,
  context_of_another_display = 4,
  handle_not_live = 5,
  address_of_handle = 6,
  truncated_handle = 7,
  display_closed = 8,
  incomplete_texture = 9,
  deleted_while_shared = 10,
  respecified_while_shared = 11,
  texture_buffer_deleted = 12,
  object_of_another_context = 13,
  acquired_twice = 14,
  released_without_acquire = 15,
  used_without_acquire = 16,
  fence_event_outside_acquire = 17,
};

struct GlName {
  enum class Kind { buffer, texture, renderbuffer, egl_image };

  Kind kind;
  cl_GLuint name;

  friend bool operator==(const GlName&, const GlName&) = default;
};

// For example "GL buffer 3".
std::string to_string(const GlName& object);

using reference::Property;
using Object = std::variant<GlName, Property, cl_event>;

struct Finding {
  Id id;
  Object object;
  std::string message;
};

}  // namespace clgl::checks
