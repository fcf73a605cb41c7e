#include "quirks/hazards.hpp"

#include <algorithm>

#include "quirks/faulty_features.hpp"

namespace clgl {

findings::DriverKnowledge driver_knowledge(const QuirkTables& tables) {
  findings::DriverKnowledge knowledge;
  for (const QuirkTable& table : tables) {
    if (table.driver.platform == "clgl reference") continue;  // No customer has it.
    const bool shares = std::ranges::count(table.sharing, RouteName::gl_sharing, &SharingStatement::route) > 0;
    if (shares && !table.driver.vendor.empty()) knowledge.sharing_vendors.push_back(table.driver.vendor);
    for (const Quirk& quirk : table.quirks) {
      if (std::ranges::none_of(every_winsys, [&](Winsys winsys) {
            return is_for(quirk, {RouteName::gl_sharing, winsys});
          }))
        continue;
      const std::string driver(trimmed(table.file.stem().string() + ' ' + quirk.version.text()));
      for (const Feature feature : quirk.features)
        knowledge.hazards.push_back({feature, driver, on_one_line(trimmed(quirk.reason))});
    }
  }
  return knowledge;
}

}  // namespace clgl
