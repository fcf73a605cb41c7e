#pragma once

#include "base/error.hpp"
#include "runner/drivers.hpp"

namespace clgl::runner {

// Which devices the user asked for, as the options of the same names say it.
struct DeviceChoice {
  std::vector<std::string> devices;
  std::string reference_on;
  std::string fault;
  std::string gl_device;
  Seconds patience = default_patience;
  std::vector<RouteName> routes;  // to probe, besides gl_sharing

  bool names_nothing() const { return devices.empty() && reference_on.empty() && fault.empty(); }
};

// The one mistake in a choice that a driver which does not load can cause as well.
class NoSuchDevice : public UserError {
 public:
  using UserError::UserError;
};

inline constexpr const char* device_variable = "CLGL_DEVICE";
inline constexpr const char* reference_on_variable = "CLGL_REFERENCE_ON";
inline constexpr const char* fault_variable = "CLGL_FAULT";
inline constexpr const char* gl_device_variable = "CLGL_GL_DEVICE";

// The device under the reference driver. Throws a UserError if there is none, or several fit.
const Subject& reference_base(const Drivers& drivers, const std::string& reference_on);

// The reference driver with no fault, on which to check a reproducer for the subject, unless that is the subject
// itself.
std::optional<Subject> control_for(const Subject& subject, const Drivers& drivers, const DeviceChoice& choice);

// When a choice that names no device takes in the reference driver.
enum class AddReference { if_nothing_shares, always };

// Throws NoSuchDevice for a name that fits no device, and a UserError for any other mistake.
std::vector<Subject> choose_and_probe(const Drivers& drivers, const DeviceChoice& choice,
                                      std::span<const Winsys> window_systems,
                                      AddReference add_reference = AddReference::if_nothing_shares);

}  // namespace clgl::runner
