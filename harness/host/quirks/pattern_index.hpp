#pragma once

#include <span>
#include <unordered_map>

#include "quirks/table.hpp"

namespace clgl {

// The patterns of some entries, filed so that a name is tried only on those that share a word with it.
// The shipped tables do not need this, but a table at the size limit takes many times as long without it.
class PatternIndex {
 public:
  struct Hit {
    std::size_t quirk;
    std::size_t pattern;

    friend auto operator<=>(const Hit&, const Hit&) = default;
  };

  PatternIndex() = default;
  explicit PatternIndex(std::span<const Quirk> quirks);

  // In the order of the entries and their patterns.
  std::vector<Hit> matching(std::string_view test_name) const;

 private:
  struct Filed {
    std::string glob;
    Hit hit;
  };
  std::unordered_map<std::string, std::vector<Filed>> by_word_;
};

}  // namespace clgl
