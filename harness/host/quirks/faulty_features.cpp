#include "quirks/faulty_features.hpp"

#include <algorithm>

namespace clgl {
namespace {

// A test's name ends in its window system. A star in the pattern's last part may stand for slashes too, so such a part
// says nothing.
bool is_only_for_others(std::string_view glob, Winsys winsys) {
  const auto end = glob.substr(glob.rfind('/') + 1);
  const auto fits = [&](Winsys each) { return matches_glob(end, name_of(each)); };
  return end.find('*') == std::string_view::npos && !fits(winsys) &&
         std::any_of(every_winsys.begin(), every_winsys.end(), fits);
}

// A family that runs on each route starts with the route's prefix.
bool is_only_for_others(std::string_view glob, RouteName route) {
  const auto has_prefix_of = [&](RouteName each) {
    return each != RouteName::gl_sharing && glob.starts_with(family_prefix(each));
  };
  if (glob.starts_with('*')) return false;
  return route == RouteName::gl_sharing ? std::ranges::any_of(every_route, has_prefix_of) : !has_prefix_of(route);
}

}  // namespace

bool is_for(const Quirk& quirk, Passage passage) {
  return std::ranges::any_of(quirk.tests, [&](const TestPattern& pattern) {
    return !is_only_for_others(pattern.glob, passage.winsys) && !is_only_for_others(pattern.glob, passage.route);
  });
}

Features faulty_features(const QuirkTables& tables, const Device& device, std::string_view os, Passage passage) {
  const Setting setting{device, os, passage.winsys};
  Features features;
  for (const auto& table : tables) {
    if (!table.driver.matches(setting)) continue;
    for (const auto& quirk : table.quirks) {
      if (quirk.covers_versions_of(setting) && is_for(quirk, passage))
        features.insert(quirk.features.begin(), quirk.features.end());
    }
  }
  return features;
}

QuirkTables without_fixed_entries(const QuirkTables& tables, const Catalogue& tests, const Device& device,
                                  std::string_view os) {
  const auto can_run = [&](const TestSpec& test) {
    return (!test.winsys || device.winsys.contains(*test.winsys)) && !reason_to_skip(test.needs, device, test.winsys);
  };
  const auto is_fixed = [&](const Quirk& entry) {
    bool lists_any = false;
    for (const auto& test : tests) {
      const auto matches = [&](const TestPattern& pattern) { return matches_glob(pattern.glob, test.name); };
      if (std::ranges::none_of(entry.tests, matches) || !can_run(test)) continue;
      if (!is_overruled(tables, entry, test.name, {device, os, test.winsys})) return false;
      lists_any = true;
    }
    return lists_any;
  };
  QuirkTables left = tables;
  for (auto& table : left) {
    if (table.driver.matches({device, os, std::nullopt})) std::erase_if(table.quirks, is_fixed);
  }
  return left;
}

}  // namespace clgl
