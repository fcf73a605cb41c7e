#include "catalogue/needs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/lists.hpp"

namespace clgl {
namespace {

using Kind = Capability::Kind;
constexpr std::string_view sharing_extension = extension_of(RouteName::gl_sharing);
// The error codes and queries that only cl_khr_gl_sharing's text defines. They bind each driver that shares, even one
// that does not list the extension, unless it lists Apple's in its place. This has not been run on macOS.
constexpr std::string_view khr_rules = "KHR rules";

bool claims(const Device& device, std::string_view extension) {
  if (extension != khr_rules) return device.has_extension(extension);
  return device.has_extension(sharing_extension) || !device.has_extension("cl_APPLE_gl_sharing");
}

Need only(Capability capability) { return Need{{std::move(capability)}}; }

std::string capability_text(const Capability& capability) {
  switch (capability.kind) {
    case Kind::cl_version: return "CL " + to_string(capability.version);
    case Kind::gl_version: return "GL " + to_string(capability.version);
    case Kind::gles_version: return "GLES " + to_string(capability.version);
    case Kind::extension: return capability.extension;
    case Kind::images: return "images";
    case Kind::sharing: return std::string(extension_of(capability.route));
  }
  return {};
}

Need parse_capability(const std::string& text) {
  for (const RouteName route : every_route) {
    if (text == extension_of(route)) return need::sharing(route);
  }
  if (text == "images") return need::images();
  if (text.starts_with("cl_") || text == khr_rules) return need::extension(text);
  const auto number = parse_driver_version(text).value_or(DriverVersion{}).parts;
  for (const Kind kind : {Kind::cl_version, Kind::gl_version, Kind::gles_version}) {
    if (number.size() != 2) break;
    const Capability capability{kind, {static_cast<int>(number[0]), static_cast<int>(number[1])}};
    if (capability_text(capability) == text) return only(capability);
  }
  throw std::invalid_argument("unknown need: " + text);
}

bool has_capability(const Capability& capability, const Device& device, const WinsysInfo* gl) {
  switch (capability.kind) {
    case Kind::cl_version: return device.cl_version() >= capability.version;
    case Kind::extension: return claims(device, capability.extension);
    case Kind::images: return device.images;
    case Kind::sharing:
      return gl != nullptr ? gl->shares(capability.route)
                           : device.shares(capability.route) || device.advertises_sharing(capability.route);
    case Kind::gl_version:
    case Kind::gles_version: break;
  }
  const auto version = gl != nullptr ? parse_gl_version(gl->gl_version) : std::nullopt;
  return version && version->es == (capability.kind == Kind::gles_version) && version->api >= capability.version;
}

std::string why_not_shared(Passage passage, const RouteInfo& found) {
  if (found.sharing == Sharing::absent && passage.route == RouteName::gl_sharing) return "the driver has no GL sharing";
  if (found.sharing == Sharing::absent) return fmt::format("needs {}", extension_of(passage.route));
  return fmt::format("sharing through {} is {}: {}", passage.in_words(), name_of(found.sharing),
                     first_line(found.detail));
}

}  // namespace

Need operator|(Need a, const Need& b) {
  a.alternatives.insert(a.alternatives.end(), b.alternatives.begin(), b.alternatives.end());
  return a;
}

Need need::cl(int major, int minor) { return only({Kind::cl_version, {major, minor}}); }
Need need::gl(int major, int minor) { return only({Kind::gl_version, {major, minor}}); }
Need need::gles(int major, int minor) { return only({Kind::gles_version, {major, minor}}); }
Need need::extension(std::string name) { return only({Kind::extension, {}, std::move(name)}); }
Need need::images() { return only({Kind::images}); }
Need need::sharing(RouteName route) { return only({.kind = Kind::sharing, .route = route}); }

bool is_of_gl_sharing(const Need& need) {
  const std::string text = to_string(need);
  return text == khr_rules || text.starts_with("cl_khr_gl_");
}

Need parse_need(std::string_view text) {
  Need need;
  for (const auto& alternative : nonempty_parts(text, " or ")) need = std::move(need) | parse_capability(alternative);
  return need;
}

std::string to_string(const Need& need) {
  std::string text;
  for (const auto& capability : need.alternatives) text += (text.empty() ? "" : " or ") + capability_text(capability);
  return text;
}

std::optional<std::string> reason_to_skip(std::span<const Need> needs, const Device& device,
                                          std::optional<Winsys> winsys) {
  const WinsysInfo* gl = winsys ? &device.winsys.at(*winsys) : nullptr;
  if (gl != nullptr && gl->sharing == Sharing::no_gl)
    return fmt::format("no {} context: {}", name_of(*winsys), first_line(gl->detail));
  for (const RouteName route : every_route) {
    if (gl != nullptr && !gl->shares(route) && contains(needs, need::sharing(route)))
      return why_not_shared({route, *winsys}, gl->by(route));
  }
  for (const auto& need : needs) {
    const auto has = [&](const Capability& capability) { return has_capability(capability, device, gl); };
    if (std::none_of(need.alternatives.begin(), need.alternatives.end(), has)) return "needs " + to_string(need);
  }
  return std::nullopt;
}

}  // namespace clgl
