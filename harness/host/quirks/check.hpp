#pragma once

#include "catalogue/test_spec.hpp"
#include "quirks/table_reader.hpp"

namespace clgl {

// Patterns that match no test, and entries that contradict each other.
Problems find_mistakes(const QuirkTables& tables, const Catalogue& catalogue);

// Entries with `message = ""`, which fits any failure. Release 1 accepted them, so they are no mistakes.
Problems find_empty_messages(const QuirkTables& tables);

// Entries and patterns that are in force for the runs, but whose tests passed there or failed in another way.
Problems find_stale_entries(const QuirkTables& tables, std::span<const Run> runs);

// Stated sharing that the runs have lost, unless an entry explains that.
Problems find_lost_sharing(const QuirkTables& tables, std::span<const Run> runs);

}  // namespace clgl
