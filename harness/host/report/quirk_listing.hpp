#pragma once

#include "quirks/table.hpp"

namespace clgl {

// The entries that are in force for a device, and those that would be but for their version ranges.
std::string quirk_listing(const QuirkTables& tables, const Device& device, std::string_view os);

// The names that an entry's `features` may hold, each on a line with its description.
std::string feature_listing();

}  // namespace clgl
