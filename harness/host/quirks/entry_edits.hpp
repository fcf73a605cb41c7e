#pragma once

#include <span>

#include "quirks/table.hpp"

namespace clgl {

// For each of an entry's patterns, those that take its place.
using Replacements = std::vector<std::vector<std::string>>;

// A change to one [[quirk]] of a file.
struct EntryEdit {
  Quirk entry;                // as it is now, but with the version ranges that it is to have
  Replacements replacements;  // empty to keep each pattern
  bool is_removed = false;
  std::optional<Quirk> successor;  // a new entry to follow it
};

// The entry with those patterns.
Quirk with_patterns(Quirk entry, const Replacements& replacements);

// Changes only the values that differ, so that reasons, comments, spacing and line ends stay as they are. The text must
// be the one that the entries were read from. Throws a UserError for an entry that is written as an inline table.
std::string edited_table(std::string_view text, std::span<const EntryEdit> edits);

}  // namespace clgl
