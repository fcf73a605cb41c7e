#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clgl {

// A name's place in a NameIndex.
using NameId = std::size_t;
// In rising order.
using NameIds = std::vector<NameId>;

// Test names, sorted so that a pattern is tried only on those that begin as it does. Letter case does not count.
class NameIndex {
 public:
  explicit NameIndex(const std::vector<std::string_view>& names);

  std::size_t size() const { return entries_.size(); }
  const std::string& name(NameId id) const { return entries_[id].name; }
  // Of this name, or else of the first that sorts after it.
  NameId id_of(std::string_view name) const;
  NameIds matching(std::string_view glob) const;

 private:
  struct Entry {
    std::string key;
    std::string name;
  };
  std::vector<Entry> entries_;
};

}  // namespace clgl
