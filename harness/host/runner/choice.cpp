#include "runner/choice.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>

#include "base/error.hpp"
#include "runner/device_id.hpp"
#include "runner/sharing_probe.hpp"

namespace clgl::runner {
namespace {

std::string ids_of(const Drivers& drivers) {
  std::vector<std::string> ids;
  for (const auto& subject : drivers.devices()) ids.push_back(subject.device.id);
  return ids.empty() ? "there are none" : fmt::format("there are {}", fmt::join(ids, ", "));
}

// The device with that id, or else each that has the text in its id or names.
std::vector<const Subject*> real_devices_named(const Drivers& drivers, const std::string& text) {
  std::vector<const Subject*> found;
  for (const auto& subject : drivers.devices()) {
    const Device& device = subject.device;
    if (device.id == lower_case(text)) return {&subject};
    if (contains_any_case(fmt::format("{}\n{}\n{}", device.id, device.name, device.platform), text))
      found.push_back(&subject);
  }
  if (found.empty()) throw NoSuchDevice(fmt::format("no device matches \"{}\"; {}", text, ids_of(drivers)));
  return found;
}

std::vector<Subject> named_subjects(const Drivers& drivers, const DeviceChoice& choice) {
  const std::string with_base = std::string(reference_id) + '-';
  std::vector<Subject> subjects;
  const auto add = [&](const Subject& subject) {
    const auto same = [&](const Subject& other) { return other.device.id == subject.device.id; };
    if (std::none_of(subjects.begin(), subjects.end(), same)) subjects.push_back(subject);
  };
  for (const auto& text : choice.devices.empty() ? std::vector{std::string(reference_id)} : choice.devices) {
    const std::string name = lower_case(trimmed(text));
    if (name == reference_id || name.starts_with(with_base)) {
      add(drivers.reference_on(
          reference_base(drivers, name == reference_id ? choice.reference_on : name.substr(with_base.size())),
          choice.fault));
    } else {
      for (const auto* subject : real_devices_named(drivers, name)) add(*subject);
    }
  }
  const bool has_reference = std::any_of(subjects.begin(), subjects.end(),
                                         [](const Subject& subject) { return subject.device.is_reference(); });
  if (has_reference) return subjects;
  if (!choice.reference_on.empty())
    throw UserError("--reference-on is for the reference driver: add --device reference");
  if (choice.fault.empty()) return subjects;
  for (auto& subject : subjects) {
    const auto is_listed = [&](RouteName route) { return subject.device.advertises_sharing(route); };
    if (std::ranges::none_of(every_route, is_listed))
      throw UserError(fmt::format(
          "--fault is for a driver that lists an extension for sharing, and {} has none: add --device reference",
          subject.device.id));
    subject = with_fault(subject, choice.fault);
  }
  return subjects;
}

}  // namespace

const Subject& reference_base(const Drivers& drivers, const std::string& reference_on) {
  if (reference_on.empty()) {
    if (drivers.default_base() != nullptr) return *drivers.default_base();
    throw NoSuchDevice(fmt::format(
        "the reference driver needs PoCL under it, or another device through --reference-on; {}", ids_of(drivers)));
  }
  const auto found = real_devices_named(drivers, reference_on);
  if (found.size() > 1) throw UserError(fmt::format("several devices match \"{}\"; {}", reference_on, ids_of(drivers)));
  return *found.front();
}

std::vector<Subject> choose_and_probe(const Drivers& drivers, const DeviceChoice& choice,
                                      std::span<const Winsys> window_systems, AddReference add_reference) {
  if (drivers.devices().empty()) return {};
  auto subjects = choice.names_nothing() ? drivers.devices() : named_subjects(drivers, choice);
  const auto probe = [&](Subject& subject) {
    probe_sharing(subject, window_systems, choice.gl_device, choice.patience);
    probe_routes(subject, choice.routes, choice.patience);
  };
  for (auto& subject : subjects) probe(subject);

  const bool any_shares =
      std::any_of(subjects.begin(), subjects.end(), [](const Subject& subject) { return subject.device.shares(); });
  if (choice.names_nothing() && drivers.default_base() != nullptr &&
      (add_reference == AddReference::always || !any_shares)) {
    try {
      subjects.push_back(drivers.reference_on(*drivers.default_base(), ""));
    } catch (const UserError& error) {
      // Nobody asked for it, so the real devices go on without it.
      std::fputs((printable(error.what()) + "\n").c_str(), stderr);  // fmt::print() throws if nobody reads
      return subjects;
    }
    probe(subjects.back());
  }
  return subjects;
}

std::optional<Subject> control_for(const Subject& subject, const Drivers& drivers, const DeviceChoice& choice) {
  const bool is_reference = subject.device.is_reference();
  if (is_reference ? choice.fault.empty() : drivers.default_base() == nullptr) return std::nullopt;
  try {
    return drivers.reference_on(reference_base(drivers, choice.reference_on), "");
  } catch (const UserError&) {
    return std::nullopt;
  }
}

}  // namespace clgl::runner
