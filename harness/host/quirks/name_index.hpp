#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "catalogue/test_name.hpp"

namespace clgl {

// A name's place in a NameIndex.
using NameId = std::size_t;
// In rising order.
using NameIds = std::vector<NameId>;

// Numbers the tests of a catalogue and of runs, each name once. Letter case does not count.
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
};

}  // namespace clgl
