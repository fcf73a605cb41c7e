#include "report/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "quirks/verdicts.hpp"
#include "report/wording.hpp"
#include "results/worker_results.hpp"

namespace clgl {
namespace {

std::string on_the_same_device(const Run& run, std::string_view program, std::string_view subcommand) {
  std::string command = fmt::format("{} {}", shell_word(program), subcommand);
  const auto add_option = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) command += fmt::format(" {} {}", option, shell_word(value));
  };
  add_option("--device", run.device.is_reference() ? "reference" : run.device.id);
  add_option("--reference-on", run.device.id == "reference" ? "" : run.device.base);
  add_option("--fault", run.fault);
  add_option("--gl-device", run.gl_device);
  if (run.repeat > 1) add_option("--repeat", std::to_string(run.repeat));
  if (run.timeout) add_option("--timeout", fmt::to_string(*run.timeout));
  return command;
}

std::string options_for(const QuirkChoice& tables) {
  if (tables.none) return " --no-quirks";
  std::string options;
  for (const auto& folder : tables.folders) options += " --quirks " + shell_word(folder.string());
  return tables.extra.empty() ? options : options + " --extra-quirks " + shell_word(tables.extra.string());
}

// Elsewhere than the whole run's results, which it would replace.
constexpr std::string_view rerun_folder = " --out clgl-rerun";

std::string lone_prefix(const Run& run, const TestResult& test, std::string_view program) {
  // Lost sharing is a failure only by the tables' word.
  const bool is_excused = is_failure(test.outcome) && !test.is_red() && !is_probe_result(test);
  const bool needs_more_tries = test.verdict == Verdict::flaky && run.repeat == 1;
  return fmt::format("{}{}{}{} --filter ", on_the_same_device(run, program, "run"),
                     needs_more_tries ? " --repeat 20" : "",
                     options_for(is_excused ? QuirkChoice{.none = true} : run.quirks), rerun_folder);
}

}  // namespace

std::string rerun_prefix(const Run& run, std::string_view program, std::string_view subcommand) {
  return fmt::format("{}{}{} --filter ", on_the_same_device(run, program, subcommand), options_for(run.quirks),
                     rerun_folder);
}

std::string rerun_prefix(const Run& run, const TestResult& test, std::string_view program) {
  if (!may_need_earlier_tests(test)) return lone_prefix(run, test, program);
  // The name that follows must not narrow the selection.
  const bool takes_all =
      std::ranges::all_of(run.selection.filters, [](const std::string& filter) { return filter.starts_with('!'); });
  return whole_rerun(run, program) + (takes_all ? " --filter " + shell_word("*") : "") + " --filter ";
}

std::string lone_rerun(const Run& run, const TestResult& test, std::string_view program) {
  const bool may_be_a_flake = test.alone == Outcome::pass;
  return may_need_earlier_tests(test) && !may_be_a_flake ? "" : lone_prefix(run, test, program) + shell_word(test.name);
}

bool may_need_earlier_tests(const TestResult& test) { return is_worker_result(test) || test.differed_alone(); }

std::string whole_rerun(const Run& run, std::string_view program) {
  // It keeps the tables even for a known failure, since they may keep a test from taking the machine down.
  std::string command = on_the_same_device(run, program, "run") + options_for(run.quirks);
  if (run.jobs) command += fmt::format(" -j {}", *run.jobs);
  command += rerun_folder;
  return run.selection == Selection{} ? command : command + ' ' + selection_in_words(run.selection);
}

std::string repro_command(const Run& run, std::string_view test_name, std::string_view program) {
  return on_the_same_device(run, program, "repro " + shell_word(test_name)) + " --out repro.c";
}

std::string quirks_command(std::string_view subcommand, std::span<const fs::path> runs, std::string_view program,
                           const QuirkChoice& tables) {
  auto command = fmt::format("{} quirks {}", shell_word(program), subcommand);
  for (const auto& path : runs) command += ' ' + shell_word(path.string());
  return command + options_for({tables.folders, tables.extra});
}

QuirkChoice with_own_folder(QuirkChoice tables) {
  if (tables.folders.empty() && tables.extra.empty()) tables.extra = "quirks";
  return tables;
}

std::string table_advice(const Run& run, const fs::path& run_folder, std::string_view program) {
  if (!run.fault.empty() || run.quirks.none) return {};
  const QuirkChoice tables = with_own_folder(run.quirks);
  const auto command = [&](std::string_view subcommand) {
    return quirks_command(subcommand, {&run_folder, 1}, program, tables);
  };
  const auto is_fixed = [](const TestResult& test) { return test.verdict == Verdict::fixed; };
  std::string text;
  if (std::ranges::any_of(run.tests, misses_by_version))
    text += fmt::format("\nTo carry the entries for other driver versions to this one:\n  {}\n", command("extend"));
  if (std::ranges::any_of(run.tests, [&](const TestResult& test) { return test.is_red() && !is_fixed(test); })) {
    text += fmt::format(
        "\nTo record {} failures as known (--filter or --message takes one cause at a time):\n  {} --reason {}\n",
        text.empty() ? "these" : "the other", command("add"), shell_word("Not yet investigated."));
  }
  if (std::ranges::any_of(run.tests, is_fixed))
    text += fmt::format("\nTo end the entries whose tests now pass:\n  {}\n", command("prune"));
  if (!text.empty() && tables.extra != run.quirks.extra)
    text += fmt::format("That writes into a folder of your own. Give{} to later runs too.\n", options_for(tables));
  return text;
}

}  // namespace clgl
