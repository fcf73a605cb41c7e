#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

// Commands for the user to paste into a shell.

// Runs the device as it was run before, with the same tables and time limit. A test's name goes after it.
std::string rerun_prefix(const Run& run, std::string_view program, std::string_view subcommand = "run");
// The same for one result: with the tests before it if it may need those, and otherwise as lone_rerun() has it.
std::string rerun_prefix(const Run& run, const TestResult& test, std::string_view program);

// Runs the test by itself, so that it exits with 1 for a known failure too, and gives a flake several tries. Empty if
// that is known not to show the failure.
std::string lone_rerun(const Run& run, const TestResult& test, std::string_view program);

// Whether it is the death of a worker, or a failure that did not recur alone.
bool may_need_earlier_tests(const TestResult& test);
// Runs the same tests in the same workers.
std::string whole_rerun(const Run& run, std::string_view program);

// Writes the test as a C program.
std::string repro_command(const Run& run, std::string_view test_name, std::string_view program);

// `clgl quirks SUBCOMMAND` on runs, with these tables.
std::string quirks_command(std::string_view subcommand, std::span<const fs::path> runs, std::string_view program,
                           const QuirkChoice& tables);

// The same choice, with a folder of the user's own where commands would otherwise write into the shipped tables.
QuirkChoice with_own_folder(QuirkChoice tables);

// How to bring the tables in line with a red run. Empty for a green one, a planted fault and a run without tables.
std::string table_advice(const Run& run, const fs::path& run_folder, std::string_view program);

}  // namespace clgl
