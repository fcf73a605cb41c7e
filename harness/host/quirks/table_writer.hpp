#pragma once

#include "quirks/table.hpp"

namespace clgl {

std::string to_toml(const DriverPattern& driver);
std::string to_toml(const Quirk& quirk);

// What append_to_table() would add to the file: the entries, after a [driver] section if the file is new.
std::string text_to_append(const QuirkTable& addition);

// Leaves each byte that is there as it is, and keeps to the file's line ends. Writes all of it or nothing.
void append_to_table(const QuirkTable& addition);

}  // namespace clgl
