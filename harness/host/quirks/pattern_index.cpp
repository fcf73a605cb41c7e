#include "quirks/pattern_index.hpp"

#include <algorithm>

#include "quirks/name_index.hpp"

namespace clgl {

PatternIndex::PatternIndex(std::span<const Quirk> quirks) {
  std::unordered_map<std::string, std::size_t> uses;
  for (const auto& quirk : quirks) {
    for (const auto& pattern : quirk.tests) {
      for (const auto& word : whole_words(pattern.glob)) ++uses[word];
    }
  }
  const auto is_rarer = [&](const std::string& a, const std::string& b) { return uses[a] < uses[b]; };
  for (std::size_t quirk = 0; quirk < quirks.size(); ++quirk) {
    for (std::size_t pattern = 0; pattern < quirks[quirk].tests.size(); ++pattern) {
      const std::string& glob = quirks[quirk].tests[pattern].glob;
      const auto words = whole_words(glob);
      by_word_[*std::min_element(words.begin(), words.end(), is_rarer)].push_back({glob, {quirk, pattern}});
    }
  }
}

std::vector<PatternIndex::Hit> PatternIndex::matching(std::string_view test_name) const {
  std::vector<Hit> hits;
  if (by_word_.empty()) return hits;
  for (const auto& word : whole_words(test_name)) {
    const auto filed = by_word_.find(word);
    if (filed == by_word_.end()) continue;
    for (const auto& [glob, hit] : filed->second) {
      if (matches_glob(glob, test_name)) hits.push_back(hit);
    }
  }
  std::sort(hits.begin(), hits.end());
  return hits;
}

}  // namespace clgl
