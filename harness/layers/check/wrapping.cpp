#include "check/wrapping.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/properties.hpp"
#include "khronos/values.hpp"
#include "layer/gl_formats.hpp"

namespace clgl::checks {
namespace {

bool is_listed_depth_format(GLenum format) {
  return format == GL_DEPTH_COMPONENT16 || format == GL_DEPTH_COMPONENT32F || format == GL_DEPTH24_STENCIL8 ||
         format == GL_DEPTH32F_STENCIL8;
}

const char* nearest_listed_format(GLenum format) {
  switch (format) {
    case GL_RGB16F: return "GL_RGBA16F";
    case GL_RGB32F: return "GL_RGBA32F";
    case GL_RGB16: return "GL_RGBA16";
    case GL_SRGB8: return "GL_SRGB8_ALPHA8";
    case GL_DEPTH_COMPONENT:
    case GL_DEPTH_COMPONENT24:
    case GL_DEPTH_COMPONENT32: return "GL_R32F";
    default: return "GL_RGBA8";
  }
}

}  // namespace

bool TrackedContext::has(std::string_view extension) const {
  return (' ' + extensions + ' ').find(fmt::format(" {} ", extension)) != std::string::npos;
}

std::optional<Finding> check_context_shares(const TrackedContext& context) {
  if (context.why_it_does_not_share || context.device_shares) return context.why_it_does_not_share;
  return Finding{
      Id::device_does_not_share,
      {},
      fmt::format("the device {} does not list cl_khr_gl_sharing, so this call may end the process", context.device)};
}

std::optional<Finding> check_gl_lives(const TrackedContext& context) {
  if (!context.named || context.named->group->lives()) return std::nullopt;
  const Property named{CL_GL_CONTEXT_KHR, reinterpret_cast<cl_context_properties>(context.named->handle)};
  if (context.named->display_closed) return check_display_open(named, false);
  return Finding{Id::gl_context_destroyed, named,
                 "OpenCL still shares after the last GL context of the share group was destroyed"};
}

std::optional<Finding> check_flags(const GlObject& object, cl_mem_flags flags) {
  if (flags == 0 || flags == CL_MEM_READ_WRITE || flags == CL_MEM_READ_ONLY || flags == CL_MEM_WRITE_ONLY)
    return std::nullopt;
  return Finding{Id::invalid_flags, gl_name(object),
                 fmt::format("{} cannot be shared with the flags {}", to_string(gl_name(object)),
                             khronos::cl_value_name("cl_mem_flags", static_cast<std::int64_t>(flags)))};
}

std::optional<Finding> check_target(const GlObject& object, std::string_view call, bool is_allowed) {
  if (is_allowed && kind_of(object)) return std::nullopt;
  return Finding{Id::invalid_target, GlName{GlName::Kind::texture, object.name},
                 fmt::format("{} does not take the target {}", call, khronos::gl_value_name(object.target))};
}

std::optional<Finding> check_format(const GlObject& object, const GlFacts& facts, const TrackedContext& context,
                                    bool was_accepted) {
  const GlName name = gl_name(object);
  if (object.is_buffer()) return std::nullopt;
  if (object.is_multisample() && !was_accepted && !context.has("cl_khr_gl_msaa_sharing")) {
    return Finding{Id::unshareable_image, name,
                   to_string(name) + " has several samples, and this device lacks cl_khr_gl_msaa_sharing"};
  }
  if (reference::texel_format(facts.internal_format, facts.red_bits)) return std::nullopt;
  const bool is_depth = is_listed_depth_format(facts.internal_format);
  if (is_depth && !was_accepted && context.has("cl_khr_gl_depth_images")) return std::nullopt;
  const std::string why = is_depth ? "which only devices with cl_khr_gl_depth_images share"
                                   : fmt::format("which no driver has to share; each must share {}",
                                                 nearest_listed_format(facts.internal_format));
  return Finding{
      was_accepted ? Id::optional_format : Id::unshareable_format, name,
      fmt::format("{} has the format {}, {}", to_string(name), khronos::gl_value_name(facts.internal_format), why)};
}

std::optional<Finding> check_repetition(const TrackedObject& newest) {
  constexpr std::ptrdiff_t suspicious = 4;  // Two or three may serve double or triple buffering.
  if (!newest.group) return std::nullopt;
  const auto alike = std::ranges::count_if(newest.group->made_from(newest.gl), [&](const auto& other) {
    return other->context == newest.context && other->flags == newest.flags && !other->change &&
           other->source.target == newest.source.target && other->source.level == newest.source.level;
  });
  if (alike < suspicious) return std::nullopt;
  return Finding{Id::wrapped_repeatedly, newest.gl,
                 fmt::format("{} has {} or more equal memory objects, and each holds on to the driver's memory",
                             to_string(newest.gl), suspicious)};
}

}  // namespace clgl::checks
