#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "base/error.hpp"
#include "cli/output.hpp"

namespace clgl::cli {

// A command that has declared its options, and what to do once they are parsed.
struct Command {
  CLI::App* parser;
  std::function<ExitStatus()> action;
};
using Commands = std::vector<Command>;

// A subcommand whose help ends with an example.
CLI::App* add_command(CLI::App& app, const std::string& name, const std::string& description,
                      const std::string& example);

// How the user called this program, for the commands that it suggests.
const std::string& program_name();

// What follows a command's options, exactly as it was typed. CLI11 would take a word such as [a,b] for a list.
std::vector<std::string> words_after_options(const CLI::App& command);

void add_devices(CLI::App& app, Commands& commands);
void add_list(CLI::App& app, Commands& commands);
void add_run(CLI::App& app, Commands& commands);
void add_bench(CLI::App& app, Commands& commands);
void add_explore(CLI::App& app, Commands& commands);
void add_compare(CLI::App& app, Commands& commands);
void add_report(CLI::App& app, Commands& commands);
void add_quirks(CLI::App& app, Commands& commands);
void add_coverage(CLI::App& app, Commands& commands);
void add_faults(CLI::App& app, Commands& commands);
void add_repro(CLI::App& app, Commands& commands);
void add_check(CLI::App& app, Commands& commands);
void add_exec(CLI::App& app, Commands& commands);
void add_choose_device(CLI::App& app, Commands& commands);
void add_ctest_entries(CLI::App& app, Commands& commands);

}  // namespace clgl::cli
