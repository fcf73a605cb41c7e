#include "report/quirk_listing.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "report/wording.hpp"

namespace clgl {
namespace {

std::string entry_in_force(const Quirk& quirk) {
  std::string text(name_of(quirk.outcome));
  text += quirk.messages_in_words();
  for (const auto& pattern : quirk.tests) text += "\n    " + pattern.glob;
  text += fmt::format("\n    {}{}{}", quirk.reason, quirk.link.empty() ? "" : " ", quirk.link);
  std::vector<std::string_view> features;
  for (const Feature feature : quirk.features) features.push_back(name_of(feature));
  return features.empty() ? text : fmt::format("{}\n    features: {}", text, fmt::join(features, ", "));
}

std::string entry_for_other_versions(const Quirk& quirk) {
  std::vector<std::string> ranges;
  if (!quirk.version.text().empty()) ranges.push_back("version " + quirk.version.text());
  if (!quirk.gl_version.text().empty()) ranges.push_back("gl_version " + quirk.gl_version.text());
  return fmt::format("not in force; it is for {}", fmt::join(ranges, " and "));
}

}  // namespace

std::string quirk_listing(const QuirkTables& tables, const Device& device, std::string_view os) {
  const Setting setting{device, os, std::nullopt};
  std::string entries;
  for (const auto& table : tables) {
    if (!table.driver.matches(setting)) continue;
    for (const auto& statement : table.sharing) {
      entries += fmt::format(
          "  {}:{}: shares through {}{}{}\n", table.file.string(), statement.line, statement.winsys_in_words(),
          statement.gl_vendor.empty() ? "" : fmt::format(" with GL from \"{}\"", statement.gl_vendor),
          statement.covers_version_of(device) ? "" : "; not in force; it is for version " + statement.version.text());
    }
    for (const auto& statement : table.fixed) {
      const bool holds = statement.version.contains(parse_driver_version(device.driver_version));
      entries +=
          fmt::format("  {}:{}: fixed, whatever the tables of other folders say{}\n", table.file.string(),
                      statement.line, holds ? "" : "; not in force; it is for version " + statement.version.text());
      for (const auto& pattern : statement.tests) entries += holds ? fmt::format("    {}\n", pattern.glob) : "";
    }
    for (const auto& quirk : table.quirks) {
      entries +=
          fmt::format("  {}:{}: {}\n", quirk.file.string(), quirk.line,
                      quirk.covers_versions_of(setting) ? entry_in_force(quirk) : entry_for_other_versions(quirk));
    }
  }
  // These are the strings that a [driver] section is matched against.
  return clean_text(
      fmt::format("{}\n  vendor \"{}\", platform \"{}\", device \"{}\", version \"{}\", loader \"{}\"\n{}", device.id,
                  trimmed(device.vendor), trimmed(device.platform), trimmed(device.name),
                  trimmed(device.driver_version), device.loader, entries.empty() ? "  No entry applies.\n" : entries));
}

std::string feature_listing() {
  std::size_t width = 0;
  for (const auto name : names_of(Feature{})) width = std::max(width, name.size());
  std::string text;
  for (const Feature feature : every_feature())
    text += fmt::format("{:<{}}  {}\n", name_of(feature), width, description_of(feature));
  return text;
}

}  // namespace clgl
