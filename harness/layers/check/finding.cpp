#include "check/finding.hpp"

#include <fmt/format.h>

namespace clgl::checks {

GlName gl_name(const GlObject& object) {
  using Kind = GlName::Kind;
  return {object.is_texture() ? Kind::texture : object.is_buffer() ? Kind::buffer : Kind::renderbuffer, object.name};
}

std::string to_string(const GlName& object) {
  if (object.kind == GlName::Kind::egl_image) return fmt::format("EGL image {}", object.name);
  const char* kind = object.kind == GlName::Kind::texture  ? "texture"
                     : object.kind == GlName::Kind::buffer ? "buffer"
                                                           : "renderbuffer";
  return fmt::format("GL {} {}", kind, object.name);
}

const char* property_name(cl_context_properties name) {
  switch (name) {
    case CL_GL_CONTEXT_KHR: return "CL_GL_CONTEXT_KHR";
    case CL_GLX_DISPLAY_KHR: return "CL_GLX_DISPLAY_KHR";
    case CL_EGL_DISPLAY_KHR: return "CL_EGL_DISPLAY_KHR";
    case CL_WGL_HDC_KHR: return "CL_WGL_HDC_KHR";
    case CL_CGL_SHAREGROUP_KHR: return "CL_CGL_SHAREGROUP_KHR";
    default: return "a property";
  }
}

std::string to_string(const Object& object) {
  if (const auto* name = std::get_if<GlName>(&object)) return to_string(*name);
  if (const auto* property = std::get_if<Property>(&object)) return property_name(property->name);
  return std::holds_alternative<cl_event>(object) ? "the event of a GL fence" : "";
}

}  // namespace clgl::checks
