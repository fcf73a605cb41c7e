#pragma once

#include "gl/context.hpp"

namespace clgl::gl {

// What the file of a window system provides.
struct WindowSystem {
  std::unique_ptr<Context> (*make_context)(Profile profile);
  std::vector<GlDevice> (*other_devices)() = [] { return std::vector<GlDevice>(); };
  void (*require_paired)(cl_context sharing, cl_device_id device) = [](cl_context, cl_device_id) {};
};

extern const WindowSystem glx, egl, gles, wgl, cgl;

// Newest first. Some drivers give exactly the version that is asked for, so each is tried.
inline constexpr ApiVersion desktop_versions[] = {{4, 6}, {4, 5}, {4, 4}, {4, 3}, {4, 2}, {4, 1}, {4, 0}, {3, 3}};
inline constexpr ApiVersion es_versions[] = {{3, 2}, {3, 1}, {3, 0}};

}  // namespace clgl::gl
