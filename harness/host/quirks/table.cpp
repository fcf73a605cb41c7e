#include "quirks/table.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "quirks/messages.hpp"

namespace clgl {
namespace {

// Drivers pad their strings with spaces, which nobody would think of copying into a table.
bool is_any_or_matches(const std::string& glob, std::string_view text) {
  return glob.empty() || matches_glob(glob, trimmed(text));
}

template <class Predicate>
bool any_gl_of(const Setting& setting, Predicate predicate) {
  return std::any_of(setting.device.winsys.begin(), setting.device.winsys.end(), [&](const auto& entry) {
    return (!setting.winsys || *setting.winsys == entry.first) && predicate(entry.second);
  });
}

}  // namespace

bool DriverPattern::matches(const Setting& setting) const {
  const auto has_renderer = [&](const WinsysInfo& gl) { return is_any_or_matches(gl_renderer, gl.gl_renderer); };
  return is_any_or_matches(vendor, setting.device.vendor) && is_any_or_matches(platform, setting.device.platform) &&
         is_any_or_matches(device, setting.device.name) && is_any_or_matches(os, setting.os) &&
         is_any_or_matches(loader, setting.device.loader) &&
         (base.empty() || (setting.device.is_reference() && matches_glob(base, setting.device.base))) &&
         (gl_renderer.empty() || any_gl_of(setting, has_renderer));
}

bool Quirk::covers_versions_of(const Setting& setting) const {
  const auto is_covered = [&](const WinsysInfo& gl) {
    return gl_version.contains(parse_gl_driver_version(gl.gl_version));
  };
  return version.contains(parse_driver_version(setting.device.driver_version)) &&
         (gl_version.text().empty() || any_gl_of(setting, is_covered));
}

bool Quirk::explains(Incident incident) const {
  if (must_recur() && outcome != expectation_for(decisive_in(incident).outcome())) return false;
  const auto is_said = [&](const std::string& message) {
    return std::any_of(incident.begin(), incident.end(),
                       [&](const Failure& failure) { return says(failure, message); });
  };
  return outcome == Expectation::skip || messages.empty() || std::any_of(messages.begin(), messages.end(), is_said);
}

bool Quirk::describes(const TestResult& result) const {
  const auto incidents = incidents_in(result.failures);
  return std::any_of(incidents.begin(), incidents.end(), [this](Incident incident) { return explains(incident); });
}

std::string Quirk::messages_in_words() const {
  return messages.empty() ? "" : fmt::format(" with \"{}\"", fmt::join(messages, "\" or \""));
}

QuirkNote Quirk::note() const { return {reason, link, fmt::format("{}:{}", file.filename().string(), line), base_gap}; }

bool SharingStatement::covers_version_of(const Device& device) const {
  return version.contains(parse_driver_version(device.driver_version));
}

std::string SharingStatement::winsys_in_words() const {
  std::string words;
  for (const Winsys each : winsys) words += fmt::format("{}{}", words.empty() ? "" : ", ", name_of(each));
  return route == RouteName::gl_sharing ? words : fmt::format("{} by {}", words, name_of(route));
}

bool FixedStatement::lists(std::string_view test_name) const {
  return std::ranges::any_of(tests, [&](const TestPattern& pattern) { return matches_glob(pattern.glob, test_name); });
}

bool is_overruled(const QuirkTables& tables, const Quirk& entry, std::string_view test_name, const Setting& setting) {
  const auto holds = [&](const FixedStatement& statement) {
    return statement.lists(test_name) &&
           statement.version.contains(parse_driver_version(setting.device.driver_version));
  };
  return std::ranges::any_of(tables, [&](const QuirkTable& table) {
    return std::ranges::any_of(table.fixed, holds) && table.can_overrule(entry) && table.driver.matches(setting);
  });
}

Expectation expectation_for(Outcome failure) {
  switch (failure) {
    case Outcome::crash: return Expectation::crash;
    case Outcome::timeout: return Expectation::timeout;
    default: return Expectation::fail;
  }
}

}  // namespace clgl
