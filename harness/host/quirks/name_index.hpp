#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "catalogue/test_name.hpp"

namespace clgl {

// The stretches of a name or a glob that begin and end at a separator and hold no wildcard: its words, and all of it.
// A name has every whole word of a glob that matches it. They are in lower case, and the empty word is always one.
std::vector<std::string> whole_words(std::string_view text);

// A name's place in a NameIndex.
using NameId = std::size_t;
// In rising order.
using NameIds = std::vector<NameId>;

// Test names, filed so that a pattern is tried only on those that have its rarest word. Letter case does not count.
class NameIndex {
 public:
  struct Entry {
    std::string name;
    TestParts parts;
    std::optional<Winsys> winsys;
  };

  // Takes specs or results. A name that is there already keeps its place.
  template <class Tests>
  void add_each(const Tests& tests) {
    for (const auto& test : tests) add({test.name, test.parts, test.winsys});
  }

  std::size_t size() const { return entries_.size(); }
  const std::string& name(NameId id) const { return entries_[id].name; }
  const Entry& entry(NameId id) const { return entries_[id]; }
  // Of a name that is in the index.
  NameId id_of(std::string_view name) const;
  NameIds matching(std::string_view glob) const;

 private:
  void add(Entry entry);

  std::vector<Entry> entries_;
  std::unordered_map<std::string, NameId> ids_;
  std::unordered_map<std::string, NameIds> by_word_;
};

}  // namespace clgl
