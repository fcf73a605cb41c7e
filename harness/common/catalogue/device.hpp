#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/environment.hpp"
#include "base/version.hpp"
#include "catalogue/route_name.hpp"

namespace clgl {

// What trying to share through one window system showed.
enum class Sharing {
  advertised,    // in the extension list, and a sharing context can be made
  unadvertised,  // works though it is not in the list
  refused,       // the driver shares, or says so, but cleanly declines this GL
  broken,        // advertised, but trying it crashed, hung or gave an error that the specification does not list
  absent,        // neither advertised nor working
  no_gl,         // no GL context could be made, so nothing was tried
  unavailable,   // GL, EGL or Vulkan lacks what the route needs, so OpenCL was not asked
};
constexpr std::array<std::string_view, 7> names_of(Sharing) {
  return {"advertised", "unadvertised", "refused", "broken", "absent", "no_gl", "unavailable"};
}

struct RouteInfo {
  Sharing sharing = Sharing::no_gl;
  std::string detail;  // why it does not share

  bool shares() const { return sharing == Sharing::advertised || sharing == Sharing::unadvertised; }
  bool was_tried() const { return sharing != Sharing::no_gl && sharing != Sharing::unavailable; }
};

// The first two fields are those of cl_khr_gl_sharing.
struct WinsysInfo {
  Sharing sharing = Sharing::no_gl;
  std::string detail;  // why it does not share
  std::string gl_device;
  std::string gl_vendor;
  std::string gl_renderer;
  std::string gl_version;
  std::map<RouteName, RouteInfo> other_routes;  // those that were probed

  RouteInfo by(RouteName route) const;
  bool shares(RouteName route = RouteName::gl_sharing) const { return by(route).shares(); }
};

// A GL device, and the environment in which a process gets its contexts there.
struct GlDevice {
  std::string name;
  Environment environment;
};

// What is known of a device without loading its driver again. The strings are the driver's own.
struct Device {
  std::string id;
  std::string name;
  std::string vendor;
  std::string platform;
  std::string platform_version;
  std::string device_version;
  std::string driver_version;
  std::string loader;  // the ICD loader, which answers some calls itself
  std::string base;    // for the reference driver, the id of the device under it
  bool gpu = false;
  bool images = false;
  std::vector<std::string> extensions;
  std::map<Winsys, WinsysInfo> winsys;

  bool is_reference() const { return !base.empty(); }
  bool has_extension(std::string_view extension) const;
  bool advertises_sharing(RouteName route = RouteName::gl_sharing) const;
  bool shares(RouteName route = RouteName::gl_sharing) const;
  // By any route.
  std::vector<Passage> working_passages() const;
  // The device's version, capped by its platform's.
  ApiVersion cl_version() const;
};

}  // namespace clgl
