#include "quirks/name_index.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace clgl {

NameIndex::NameIndex(const std::vector<std::string_view>& names) {
  std::map<std::string, std::string_view> by_key;
  for (const auto name : names) by_key.try_emplace(lower_case(name), name);
  entries_.reserve(by_key.size());
  for (const auto& [key, name] : by_key) entries_.push_back({key, std::string(name)});
}

NameId NameIndex::id_of(std::string_view name) const {
  const std::string key = lower_case(name);
  const auto sorts_before = [&](const Entry& entry) { return entry.key < key; };
  return std::partition_point(entries_.begin(), entries_.end(), sorts_before) - entries_.begin();
}

NameIds NameIndex::matching(std::string_view glob) const {
  const std::string start = lower_case(glob.substr(0, glob.find_first_of("*?")));
  const auto rest = glob.substr(start.size());
  NameIds ids;
  for (NameId id = id_of(start); id < size() && entries_[id].key.starts_with(start); ++id) {
    if (matches_glob(rest, std::string_view(entries_[id].key).substr(start.size()))) ids.push_back(id);
  }
  return ids;
}

}  // namespace clgl
