#pragma once

#include "quirks/table_reader.hpp"

// From --quirks, --extra-quirks and --no-quirks to the tables that a command uses.
namespace clgl {

// A command that writes tables may be given a folder that its first table will make.
enum class TableUse { reading, writing };

// Where new tables go: the extra folder, or else the first of --quirks, or else that of the shipped tables.
fs::path folder_for_new_tables(const QuirkChoice& choice);

// Adds to `problems` all that is wrong, and gives what could be read in spite of it.
QuirkTables read_chosen_tables(const QuirkChoice& choice, Problems& problems, TableUse use = TableUse::reading);

// Throws a UserError with the file and line of each mistake.
QuirkTables load_chosen_tables(const QuirkChoice& choice, TableUse use = TableUse::reading);

// The table among `additions` that takes new entries for the driver, which is added if need be. Its file is that of a
// table that may be edited, or else a new one in `folder`, with this name or one like it.
QuirkTable& addition_for(const DriverPattern& driver, const std::string& name, const fs::path& folder,
                         const QuirkTables& tables, QuirkTables& additions);

}  // namespace clgl
