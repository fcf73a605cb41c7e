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

bool is_only_for_others(const Quirk& quirk, std::optional<Winsys> winsys) {
  return winsys && std::all_of(quirk.tests.begin(), quirk.tests.end(),
                               [&](const TestPattern& pattern) { return is_only_for_others(pattern.glob, *winsys); });
}

}  // namespace

Features faulty_features(const QuirkTables& tables, const Setting& setting) {
  Features features;
  for (const auto& table : tables) {
    if (!table.driver.matches(setting)) continue;
    for (const auto& quirk : table.quirks) {
      if (quirk.covers_versions_of(setting) && !is_only_for_others(quirk, setting.winsys))
        features.insert(quirk.features.begin(), quirk.features.end());
    }
  }
  return features;
}

}  // namespace clgl
