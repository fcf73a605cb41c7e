#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

// Commands for the user to paste into a shell.

// Runs the device as it was run before, with the same tables and time limit. A test's name goes after it.
std::string rerun_prefix(const Run& run, std::string_view program, std::string_view subcommand = "run");
// The same for one result, so that it exits with 1 for a known failure too, and gives a flake several tries.
std::string rerun_prefix(const Run& run, const TestResult& test, std::string_view program);
std::string rerun_command(const Run& run, const TestResult& test, std::string_view program);

// Writes the test as a C program.
std::string repro_command(const Run& run, std::string_view test_name, std::string_view program);

// `clgl quirks SUBCOMMAND` on runs, with these tables.
std::string quirks_command(std::string_view subcommand, std::span<const fs::path> runs, std::string_view program,
                           const QuirkChoice& tables);

// How to bring the tables in line with a red run. Empty for a green one.
std::string table_advice(const Run& run, const fs::path& run_folder, std::string_view program);

}  // namespace clgl
