#pragma once

#include "quirks/table.hpp"

namespace clgl {

std::string toml_string(std::string_view text);
std::string to_toml(const Quirk& quirk);

// The new statements and entries, after a [driver] section if the table is new.
std::string text_to_append(const QuirkTable& addition, bool is_new_table);

// That of the text's first line.
std::string_view line_end_of(std::string_view text);
std::string with_line_ends(std::string_view text, std::string_view line_end);

}  // namespace clgl
