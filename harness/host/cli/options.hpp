#pragma once

#include "cli/command.hpp"
#include "results/quirk_choice.hpp"
#include "runner/choice.hpp"

// The options that several commands share. Each has a CLGL_ variable, which is how ctest's users set it.
namespace clgl::cli {

// --device, --reference-on, --fault and --gl-device.
void add_device_options(CLI::App& command, runner::DeviceChoice& choice);
void add_winsys_option(CLI::App& command, std::vector<Winsys>& winsys);
void add_route_option(CLI::App& command, std::vector<RouteName>& routes);
CLI::Option* add_filter_option(CLI::App& command, std::vector<std::string>& filters);
void add_suite_option(CLI::App& command, std::vector<std::string>& suites);

void add_timeout_option(CLI::App& command, std::optional<runner::Seconds>& timeout, const std::string& description);
void add_label_option(CLI::App& command, std::string& label);
// --quirks and --extra-quirks. load_chosen_tables() gives the tables that they name.
void add_quirks_options(CLI::App& command, QuirkChoice& choice);
void add_no_quirks_option(CLI::App& command, QuirkChoice& choice);

// These two have no variable.
CLI::Option* add_out_option(CLI::App& command, fs::path& out, const std::string& description);
// The PATH arguments of a command that reads runs.
CLI::Option* add_runs_argument(CLI::App& command, std::vector<fs::path>& paths);

// Makes each numeric option of each command take decimal numbers only. CLI11 by itself takes nan, which passes any
// check of a range, and reads 010 as 8.
void require_decimal_numbers(CLI::App& app);
// Call it after parsing. CLI11 2.4 passes over a variable whose value fails its option's check, and says nothing.
void refuse_bad_variables(CLI::App& app);

// Those that were asked for, or else all of this system's.
std::vector<Winsys> or_native(const std::vector<Winsys>& asked);
std::vector<RouteName> or_every_route(const std::vector<RouteName>& asked);

// A line for each filter that should take tests and matches none of these.
std::string idle_filter_complaints(std::span<const std::string> filters, const Catalogue& tests);

// To standard error, where it does not disturb JSON.
void print_problems(const runner::Drivers& drivers);

}  // namespace clgl::cli
