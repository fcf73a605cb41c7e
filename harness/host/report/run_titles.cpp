#include "report/run_titles.hpp"

#include <fmt/ranges.h>

#include "results/titles.hpp"

namespace clgl {
namespace {

std::string first_gl_version(const Run& run) {
  for (const auto& [winsys, info] : run.device.winsys) {
    if (!info.gl_version.empty()) return info.gl_version;
  }
  return {};
}

std::string driver_version_of(const Run& run) { return std::string(trimmed(run.device.driver_version)); }

// Without the brackets and the clock rate, which hold trademarks and versions.
std::string plain_name_of(const Device& device) {
  std::string name;
  int depth = 0;
  for (const char c : cut_at(device.name, '@').first) {
    depth += c == '(' ? 1 : 0;
    if (depth == 0) name += c;
    depth -= c == ')' && depth > 0 ? 1 : 0;
  }
  return fmt::to_string(fmt::join(nonempty_parts(name, " "), " "));
}

// "3.1" of "3.1+debian". All of it if it has no number.
std::string version_number_in(std::string_view version) {
  const auto start = version.find_first_of("0123456789");
  if (start == std::string_view::npos) return std::string(trimmed(version));
  return std::string(version.substr(start, version.find_first_not_of("0123456789.", start) - start));
}

// A GPU is known by its own name, and a software device by its driver's.
std::string driver_name_of(const Device& device) {
  if (device.is_reference()) {
    const auto base = cut_at(device.base, '-').first;
    return fmt::format("Reference over {}", base == "pocl" ? "PoCL" : base);
  }
  const std::string name = plain_name_of(device);
  std::string driver(device.platform == "Portable Computing Language" ? "PoCL" : cut_at(device.platform, ' ').first);
  if (driver.empty()) return name.empty() ? device.id : name;
  if (!device.gpu) return driver;
  return contains_any_case(name, driver) ? name : fmt::format("{} {}", driver, name);
}

std::string driver_and_version(const Run& run) {
  return std::string(
      trimmed(fmt::format("{} {}", driver_name_of(run.device), version_number_in(run.device.driver_version))));
}

using RunTrait = std::function<std::string(const Run&)>;

std::vector<std::string> titles_by(std::span<const Run> runs, const RunTrait& name) {
  std::vector<std::string> titles;
  for (const auto& run : runs) titles.push_back(name(run) + (run.label.empty() ? "" : ", " + run.label));
  const auto tell_apart_by = [&](const RunTrait& trait) {
    tell_apart(titles, [&](std::size_t i) { return trait(runs[i]).empty() ? "" : ", " + trait(runs[i]); });
  };
  tell_apart_by(&Run::fault);
  tell_apart_by(driver_version_of);
  tell_apart_by(&Run::os);
  tell_apart_by([](const Run& run) { return plain_name_of(run.device); });
  tell_apart_by(first_gl_version);
  tell_apart_by(&Run::started);
  tell_apart_by([&](const Run& run) { return fmt::format("run {}", &run - runs.data() + 1); });
  return titles;
}

}  // namespace

std::vector<std::string> run_titles(std::span<const Run> runs) {
  return titles_by(runs, [](const Run& run) { return run.device.id; });
}

std::vector<std::string> short_titles(std::span<const Run> runs) { return titles_by(runs, driver_and_version); }

std::vector<std::string> link_names(const Run& run) {
  const std::string driver =
      slug(fmt::format("{} {} {} {}", driver_and_version(run), run.os == "linux" ? "" : run.os, run.fault, run.label));
  std::vector<std::string> names{driver.empty() ? "run" : driver};
  for (const auto& detail : {run.device.id, run.started})
    names.push_back(fmt::format("{}_{}", names.back(), slug(detail)));
  return names;
}

}  // namespace clgl
