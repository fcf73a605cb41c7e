#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <unordered_map>

#include "quirks/name_index.hpp"

namespace clgl {

// Finds a few readable patterns for a set of tests.
//
// A name is read as five fields: Family.Behaviour/head_tail/winsys. A pattern takes one piece for each: the field
// itself, a star, or a part that means something, such as `cube*` or `*_snorm`. The cover is greedy, so
// it is small, though not always the smallest.
class PatternFinder {
 public:
  static constexpr std::size_t field_count = 5;
  using MayMatch = std::function<bool(NameId)>;

  explicit PatternFinder(const NameIndex& names);

  // Between them the patterns match all that is wanted, and besides that only names that they may match. None of them
  // is needless.
  // The search gives up once it has `most` patterns.
  std::vector<std::string> cover(const NameIds& wanted, const MayMatch& may_match, std::size_t most = SIZE_MAX) const;

 private:
  class Search;

  const NameIndex& names_;
  NameIds everything_;
  // For each field, the names that have each piece. Trying each candidate on every name makes a draft five times as
  // slow.
  std::array<std::unordered_map<std::string, NameIds>, field_count> holders_;
};

}  // namespace clgl
