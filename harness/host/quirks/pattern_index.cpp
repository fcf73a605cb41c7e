#include "quirks/pattern_index.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace clgl {
namespace {

// The stretches of a name or a glob that begin and end at a separator and hold no wildcard: its words, and all of it.
// A name has every whole word of a glob that matches it. They are in lower case, and the empty word is always one.
std::vector<std::string> whole_words(std::string_view text) {
  const std::string lower = lower_case(text);
  std::vector<std::string> words;
  const auto add = [&](std::string word) {
    if (word.find_first_of("*?") == std::string::npos) append_if_new(words, std::move(word));
  };
  add(lower);
  for (std::size_t start = 0; start < lower.size();) {
    const auto end = std::min(lower.find_first_of("./_", start), lower.size());
    add(lower.substr(start, end - start));
    start = end + 1;
  }
  add("");
  return words;
}

}  // namespace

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
