#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

// Commands for the user to paste into a shell.

// Runs the device as it was run before. A test's name goes after it.
std::string rerun_prefix(const Run& run, std::string_view program, std::string_view subcommand = "run");
std::string rerun_command(const Run& run, std::string_view test_name, std::string_view program);

// Writes the test as a C program.
std::string repro_command(const Run& run, std::string_view test_name, std::string_view program);

// `clgl quirks SUBCOMMAND` on a run's folder, with the tables that the run used.
std::string quirks_command(std::string_view subcommand, const fs::path& run_folder, std::string_view program,
                           std::span<const fs::path> quirk_folders);

}  // namespace clgl
