#include "cli/earlier_devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runner/device_id.hpp"

namespace clgl::cli {
namespace {

bool fits_name(const Device& device, const std::string& name, const std::string& reference_on) {
  if (name == runner::reference_id)
    return reference_on.empty() ? device.id == name : contains_any_case(device.base, reference_on);
  if (name.starts_with(runner::reference_id)) return device.id.starts_with(name);
  return !device.is_reference() &&
         contains_any_case(fmt::format("{}\n{}\n{}", device.id, device.name, device.platform), name);
}

}  // namespace

std::vector<Device> those_chosen(std::vector<Device> devices, const runner::DeviceChoice& choice) {
  if (choice.names_nothing()) return devices;
  std::set<std::string> ids;
  for (const auto& text : choice.devices.empty() ? std::vector{std::string(runner::reference_id)} : choice.devices) {
    const std::string name = lower_case(trimmed(text));
    std::set<std::string> fitting;
    for (const auto& device : devices) {
      if (fits_name(device, name, choice.reference_on)) fitting.insert(device.id);
    }
    if (fitting.contains(name)) fitting = {name};
    ids.merge(fitting);
  }
  std::erase_if(devices, [&](const Device& device) { return !ids.contains(device.id); });
  return devices;
}

bool is_present(const Device& device, const runner::Drivers& drivers) {
  if (device.id.starts_with(runner::reference_id) && device.base.empty()) return true;  // its results were unreadable
  const std::string& id = device.is_reference() ? device.base : device.id;
  return std::any_of(drivers.devices().begin(), drivers.devices().end(),
                     [&](const runner::Subject& subject) { return subject.device.id == id; });
}

}  // namespace clgl::cli
