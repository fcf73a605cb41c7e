#pragma once

#include "quirks/table.hpp"

namespace clgl {

// Whether any of the entry's patterns can be for that route and window system, and so whether its features count there.
bool is_for(const Quirk& quirk, Passage passage);

// The features of the entries that are in force there: what a program must leave alone to meet none of their faults.
Features faulty_features(const QuirkTables& tables, const Device& device, std::string_view os, Passage passage);

}  // namespace clgl
