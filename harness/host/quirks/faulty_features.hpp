#pragma once

#include "catalogue/test_spec.hpp"
#include "quirks/table.hpp"

namespace clgl {

// Whether any of the entry's patterns can be for that route and window system, and so whether its features count there.
bool is_for(const Quirk& quirk, Passage passage);

// The features of the entries that are in force there: what a program must leave alone to meet none of their faults.
Features faulty_features(const QuirkTables& tables, const Device& device, std::string_view os, Passage passage);

// The tables without the entries that [[fixed]] statements set aside for each of their tests that the device can run.
QuirkTables without_fixed_entries(const QuirkTables& tables, const Catalogue& tests, const Device& device,
                                  std::string_view os);

}  // namespace clgl
