#include "quirks/sightings.hpp"

#include <algorithm>

namespace clgl {

Sightings::Sightings(std::span<const Run> runs, const Catalogue& catalogue) : runs_(runs) {
  names_.add_each(catalogue);
  for (const auto& run : runs) names_.add_each(run.tests);
  by_name_.resize(names_.size());
  for (const auto& run : runs) {
    for (const auto& test : run.tests) by_name_[names_.id_of(test.name)].push_back({&run, &test});
  }
}

bool Sightings::is_for_another_system(NameId id) const {
  const auto winsys = names_.entry(id).winsys;
  return winsys && std::ranges::all_of(runs_, [&](const Run& run) {
           return run.selection.winsys.empty() && !run.device.winsys.empty() && !run.device.winsys.contains(*winsys);
         });
}

}  // namespace clgl
