#include "catalogue/device.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace clgl {

RouteInfo WinsysInfo::by(RouteName route) const {
  if (route == RouteName::gl_sharing || sharing == Sharing::no_gl) return {sharing, detail};
  const auto found = other_routes.find(route);
  return found != other_routes.end() ? found->second : RouteInfo{Sharing::unavailable, "this run did not try it"};
}

bool Device::has_extension(std::string_view extension) const { return contains(extensions, extension); }

bool Device::advertises_sharing(RouteName route) const {
  return has_extension(extension_of(route)) || (route == RouteName::gl_sharing && has_extension("cl_APPLE_gl_sharing"));
}

bool Device::shares(RouteName route) const {
  return std::any_of(winsys.begin(), winsys.end(), [&](const auto& entry) { return entry.second.shares(route); });
}

std::vector<Passage> Device::working_passages() const {
  std::vector<Passage> passages;
  for (const RouteName route : every_route) {
    for (const auto& [each, gl] : winsys) {
      if (gl.shares(route)) passages.push_back({route, each});
    }
  }
  return passages;
}

ApiVersion Device::cl_version() const { return usable_cl_version(platform_version, device_version); }

}  // namespace clgl
