#pragma once

#include <array>

#include "catalogue/winsys.hpp"

namespace clgl {

// A way for OpenCL and GL to get at the same object. With `external`, Vulkan allocates memory that both import.
enum class RouteName { gl_sharing, egl_image, external };
constexpr std::array<std::string_view, 3> names_of(RouteName) { return {"gl_sharing", "egl_image", "external"}; }

inline constexpr std::array every_route{RouteName::gl_sharing, RouteName::egl_image, RouteName::external};

// By which an OpenCL driver advertises it.
constexpr std::string_view extension_of(RouteName route) {
  constexpr std::array names{"cl_khr_gl_sharing", "cl_khr_egl_image", "cl_khr_external_memory_opaque_fd"};
  return names.at(static_cast<std::size_t>(route));
}

// Goes before the family of a test that runs on each route. Released names have none.
constexpr std::string_view family_prefix(RouteName route) {
  constexpr std::array prefixes{"", "EglImage", "External"};
  return prefixes.at(static_cast<std::size_t>(route));
}

// A route through a window system, which is what the probe tries.
struct Passage {
  RouteName route;
  Winsys winsys;

  // EGL images need EGL, and file descriptors a system that has them.
  constexpr bool exists() const {
    const bool is_on_egl = winsys == Winsys::egl || winsys == Winsys::gles;
    return route == RouteName::gl_sharing || is_on_egl || (route == RouteName::external && winsys == Winsys::glx);
  }
  // "glx", or "glx by external".
  std::string in_words() const {
    const std::string name(name_of(winsys));
    return route == RouteName::gl_sharing ? name : name + " by " + std::string(name_of(route));
  }

  auto operator<=>(const Passage&) const = default;
};

}  // namespace clgl
