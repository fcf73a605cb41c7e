#include "quirks/name_index.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace clgl {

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

void NameIndex::add(Entry entry) {
  if (!ids_.try_emplace(lower_case(entry.name), size()).second) return;
  for (const auto& word : whole_words(entry.name)) by_word_[word].push_back(size());
  entries_.push_back(std::move(entry));
}

NameId NameIndex::id_of(std::string_view name) const { return ids_.at(lower_case(name)); }

NameIds NameIndex::matching(std::string_view glob) const {
  const NameIds* fewest = nullptr;
  for (const auto& word : whole_words(glob)) {
    const auto holders = by_word_.find(word);
    if (holders == by_word_.end()) return {};
    if (fewest == nullptr || holders->second.size() < fewest->size()) fewest = &holders->second;
  }
  NameIds ids;
  std::copy_if(fewest->begin(), fewest->end(), std::back_inserter(ids),
               [&](NameId id) { return matches_glob(glob, name(id)); });
  return ids;
}

}  // namespace clgl
