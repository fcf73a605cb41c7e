#include "quirks/name_index.hpp"

#include "base/text.hpp"

namespace clgl {

void NameIndex::add(Entry entry) {
  if (ids_.try_emplace(lower_case(entry.name), size()).second) entries_.push_back(std::move(entry));
}

NameId NameIndex::id_of(std::string_view name) const { return ids_.at(lower_case(name)); }

NameIds NameIndex::matching(std::string_view glob) const {
  NameIds ids;
  for (NameId id = 0; id < size(); ++id) {
    if (matches_glob(glob, name(id))) ids.push_back(id);
  }
  return ids;
}

}  // namespace clgl
