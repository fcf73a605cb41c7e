#include "report/group_patterns.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace clgl {

std::string GroupPatterns::describe(const ResultGroup& group) {
  constexpr std::size_t most_shown = 3;
  constexpr std::size_t most_sought = 20;  // some of which may turn out needless
  if (group.tests.size() == 1) return group.tests.front()->name;
  if (!finder_) index_the_run();
  NameIds ids;
  for (const auto* test : group.tests) ids.push_back(names_->id_of(test->name));
  std::sort(ids.begin(), ids.end());
  auto patterns = finder_->cover(
      ids, [&](NameId id) { return !passed_[id]; }, most_sought);
  const bool has_more = patterns.size() > most_shown;
  patterns.resize(std::min(patterns.size(), most_shown));
  return fmt::format("{}{}", fmt::join(patterns, ", "), has_more ? " and more" : "");
}

void GroupPatterns::index_the_run() {
  names_.emplace().add_each(run_.tests);
  finder_.emplace(*names_);
  passed_.resize(names_->size());
  for (const auto& test : run_.tests) passed_[names_->id_of(test.name)] = test.outcome == Outcome::pass;
}

}  // namespace clgl
