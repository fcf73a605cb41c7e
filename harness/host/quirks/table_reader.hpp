#pragma once

#include "quirks/table.hpp"

namespace clgl {

inline constexpr std::uintmax_t max_table_bytes = 4 << 20;
inline constexpr std::size_t max_table_line_bytes = 16 << 10;

// Each is a line for the user, which starts with a file and a line number.
using Problems = std::vector<std::string>;

std::string problem_at(const fs::path& file, std::size_t line, std::string_view text);

// Adds to `problems` all that is wrong, and gives what could be read in spite of it.
QuirkTable parse_quirk_table(std::string_view text, const fs::path& file, Problems& problems);
QuirkTables read_quirk_tables(const fs::path& folder, Problems& problems);

// Throws a UserError with the problems, if there are any.
void refuse_if_any(const Problems& problems);

}  // namespace clgl
