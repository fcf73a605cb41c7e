#include "catalogue/device.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace clgl {

bool Device::has_extension(std::string_view extension) const { return contains(extensions, extension); }

bool Device::advertises_sharing() const {
  return has_extension("cl_khr_gl_sharing") || has_extension("cl_APPLE_gl_sharing");
}

bool Device::shares() const {
  return std::any_of(winsys.begin(), winsys.end(), [](const auto& entry) { return entry.second.shares(); });
}

ApiVersion Device::cl_version() const { return usable_cl_version(platform_version, device_version); }

}  // namespace clgl
