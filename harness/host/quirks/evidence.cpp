#include "quirks/evidence.hpp"

#include <algorithm>

namespace clgl {
namespace {

Showing showing_in(const Sighting& sighting, const Quirk& entry) {
  const TestResult& result = *sighting.result;
  if (result.outcome == Outcome::pass) return Showing::gone;
  if (entry.describes(result))
    return result.passed_and_failed() && entry.must_recur() ? Showing::disputed : Showing::recurs;
  // A new failure may end the test before it gets to the old one.
  if (is_failure(result.outcome)) return result.is_red() ? Showing::untested : Showing::gone;
  const auto& window_systems = sighting.run->device.winsys;
  const auto gl = result.winsys ? window_systems.find(*result.winsys) : window_systems.end();
  const bool had_no_gl =
      gl != window_systems.end() && (gl->second.sharing == Sharing::no_gl || gl->second.sharing == Sharing::broken);
  return had_no_gl || result.quirk ? Showing::untested : Showing::irrelevant;
}

Showing showing_for(NameId id, const Quirk& entry, const Sightings& sightings, const Evidence::Counts& counts) {
  std::optional<Showing> shown;
  bool has_passed = false;
  for (const auto& sighting : sightings.of(id)) {
    if (!counts(sighting)) continue;
    shown = std::max(shown.value_or(Showing::irrelevant), showing_in(sighting, entry));
    has_passed |= sighting.result->outcome == Outcome::pass;
  }
  if (!shown) return sightings.is_for_another_system(id) ? Showing::irrelevant : Showing::untested;
  return shown == Showing::recurs && has_passed && entry.must_recur() ? Showing::disputed : *shown;
}

}  // namespace

Evidence::Evidence(const Quirk& entry, const Sightings& sightings, const Counts& counts) : entry_(entry) {
  for (const auto& pattern : entry.tests) {
    for (const NameId id : by_pattern_.emplace_back(sightings.names().matching(pattern.glob)))
      showings_[id] = showing_for(id, entry, sightings, counts);
  }
}

NameIds Evidence::tests_showing(Showing showing) const {
  NameIds ids;
  for (const auto& [id, shown] : showings_) {
    if (shown == showing) ids.push_back(id);
  }
  return ids;
}

std::optional<Showing> Evidence::showing_of(NameId id) const {
  const auto found = showings_.find(id);
  return found != showings_.end() ? std::optional(found->second) : std::nullopt;
}

Replacements Evidence::patterns_without(const std::function<bool(Showing)>& is_dropped,
                                        const PatternFinder& finder) const {
  const auto may_match = [&](NameId id) { return showings_.contains(id) && !is_dropped(showings_.at(id)); };
  Replacements replacements;
  for (std::size_t i = 0; i < by_pattern_.size(); ++i) {
    NameIds wanted = by_pattern_[i];
    if (std::ranges::all_of(wanted, may_match)) {
      replacements.push_back({entry_.tests[i].glob});
      continue;
    }
    std::erase_if(wanted, [&](NameId id) { return !may_match(id) || showings_.at(id) == Showing::irrelevant; });
    replacements.push_back(finder.cover(wanted, may_match));
  }
  return replacements;
}

}  // namespace clgl
