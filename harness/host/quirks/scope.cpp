#include "quirks/scope.hpp"

#include <fmt/format.h>

#include <functional>

namespace clgl {
namespace {

// A results file does not keep bytes that are not UTF-8, so only plain ASCII is sure to match the driver again.
std::string glob_for(std::string_view text) {
  constexpr std::size_t longest = 200;
  text = trimmed(text);
  std::string glob;
  for (const char c : text.substr(0, longest)) {
    const bool is_plain = c >= ' ' && c <= '~';
    if (is_plain || !glob.ends_with('*')) glob += is_plain ? c : '*';
  }
  return text.size() > longest ? glob + '*' : glob;
}

// An id starts with its driver.
std::string driver_of(std::string_view device_id) { return slug(cut_at(device_id, '-').first); }

DriverPattern new_driver_pattern(const Device& device) {
  DriverPattern driver{.platform = glob_for(device.platform)};
  if (device.is_reference()) {
    driver.base = glob_for(cut_at(device.base, '-').first) + '*';
  } else if (device.gpu || driver.platform.empty()) {
    // One platform may drive several vendors' GPUs. For a CPU the vendor says nothing of the driver.
    driver.vendor = glob_for(device.vendor);
  }
  if (driver == DriverPattern{}) driver.device = trimmed(device.name).empty() ? "*" : glob_for(device.name);
  return driver;
}

// Of the tables that name this driver, the one with the fewest further conditions.
DriverPattern home_of(const Setting& setting, const QuirkTables& tables) {
  const auto conditions = [](const DriverPattern& driver) {
    return !driver.device.empty() + !driver.gl_renderer.empty() + !driver.os.empty() + !driver.loader.empty();
  };
  const DriverPattern* home = nullptr;
  for (const auto& table : tables) {
    const auto& driver = table.driver;
    const bool names_a_driver = !(driver.vendor + driver.platform + driver.device + driver.base).empty();
    // What the reference driver does depends on its base, so its entries go where the base is named.
    const bool fits = names_a_driver && driver.matches(setting) && driver.base.empty() != setting.device.is_reference();
    if (fits && (home == nullptr || conditions(driver) < conditions(*home))) home = &driver;
  }
  return home != nullptr ? *home : new_driver_pattern(setting.device);
}

void narrow_to(std::string& glob, std::string_view text) {
  if (!trimmed(text).empty()) glob = glob_for(text);
}

}  // namespace

bool Scope::admits(const Setting& setting) const {
  return driver.matches(setting) && Quirk{.version = version, .gl_version = gl_version}.covers_versions_of(setting);
}

bool Scope::operator==(const Scope& other) const {
  return driver == other.driver && version.text() == other.version.text() &&
         gl_version.text() == other.gl_version.text();
}

std::vector<Scope> scopes_around(const Setting& setting, const QuirkTables& tables) {
  const Device& device = setting.device;
  const auto version = parse_driver_version(device.driver_version);
  const bool has_gl = setting.winsys && device.winsys.contains(*setting.winsys);
  const WinsysInfo gl = has_gl ? device.winsys.at(*setting.winsys) : WinsysInfo{};
  const std::function<void(Scope&)> narrowings[] = {
      [&](Scope& scope) { scope.version = VersionRange::exactly(version); },
      [&](Scope& scope) { narrow_to(scope.driver.os, setting.os); },
      [&](Scope& scope) { narrow_to(scope.driver.device, device.name); },
      [&](Scope& scope) { scope.gl_version = VersionRange::exactly(parse_gl_driver_version(gl.gl_version)); },
      [&](Scope& scope) { narrow_to(scope.driver.gl_renderer, gl.gl_renderer); }};

  // Every combination, in the order of binary counting, so that the first that will do has nothing needless in it.
  std::vector<Scope> scopes{{home_of(setting, tables), VersionRange::series_of(version), {}}};
  for (const auto& narrow : narrowings) {
    for (Scope scope : std::vector(scopes)) {
      narrow(scope);
      scopes.push_back(std::move(scope));
    }
  }
  return scopes;
}

std::string table_name_for(const DriverPattern& driver, const Device& device) {
  constexpr std::size_t longest = 80;
  std::string name = device.is_reference() ? "reference-on-" + driver_of(device.base) : driver_of(device.id);
  for (const auto& condition : {driver.device, driver.gl_renderer, driver.os, driver.loader}) {
    name = slug(condition).starts_with(name) && !condition.empty() ? condition : fmt::format("{}-{}", name, condition);
  }
  name = slug(name.substr(0, longest));
  return name.empty() ? "driver" : name;
}

}  // namespace clgl
