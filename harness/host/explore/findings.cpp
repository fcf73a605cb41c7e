#include "explore/findings.hpp"

#include <algorithm>

#include "quirks/faulty_features.hpp"
#include "results/cause.hpp"

namespace clgl::explore {

bool Finding::accounts_for(const Trial& other, RouteName route) const {
  if (route != passage.route || cause_of(other.failure.value()) != cause_of(failure())) return false;
  // Such a fault is not reported, so it must not hide one of sharing.
  if (is_of_gl_alone() && other.uses_opencl) return false;
  return recurs &&
         std::ranges::includes(choices_in(about_its_last_step(other.ran)), choices_in(about_its_last_step(trial.ran)));
}

const Quirk* entry_listing(const Finding& finding, const QuirkTables& tables, const Device& device) {
  const Setting setting{device, os_name(), finding.passage.winsys};
  const auto is_used = [&](Feature feature) { return finding.trial.features.contains(feature); };
  const auto matches = [name = generated_test().by(finding.passage.route).name(finding.passage.winsys)](
                           const TestPattern& pattern) { return matches_glob(pattern.glob, name); };
  for (const auto& table : tables) {
    for (const auto& quirk : table.quirks) {
      if (table.driver.matches(setting) && quirk.covers_versions_of(setting) &&
          quirk.explains({&finding.failure(), 1}) &&
          ((is_for(quirk, finding.passage) && std::ranges::any_of(quirk.features, is_used)) ||
           std::ranges::any_of(quirk.tests, matches)))
        return &quirk;
    }
  }
  return nullptr;
}

}  // namespace clgl::explore
