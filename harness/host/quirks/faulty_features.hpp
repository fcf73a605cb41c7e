#pragma once

#include "quirks/table.hpp"

namespace clgl {

// The features of the entries that are in force in the setting: what a program must leave alone to meet none of their
// faults. An entry whose patterns all end in other window systems does not count.
Features faulty_features(const QuirkTables& tables, const Setting& setting);

}  // namespace clgl
