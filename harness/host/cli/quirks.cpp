#include <fmt/format.h>

#include <memory>

#include "base/environment.hpp"
#include "cli/options.hpp"
#include "explore/trials.hpp"
#include "quirks/check.hpp"
#include "quirks/draft.hpp"
#include "quirks/folders.hpp"
#include "quirks/messages.hpp"
#include "quirks/update.hpp"
#include "quirks/verdicts.hpp"
#include "report/commands.hpp"
#include "report/quirk_listing.hpp"
#include "report/wording.hpp"
#include "results/files.hpp"
#include "results/worker_results.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct QuirksOptions {
  QuirkChoice tables;
  std::vector<fs::path> runs;
  DraftRequest request;
  std::vector<std::string> filters;
  std::string message;
  runner::DeviceChoice choice;
  bool dry_run = false;
};

Catalogue listable_tests() {
  Catalogue tests = with_worker_results(runner::list_tests(every_winsys));
  for (const RouteName route : every_route) {
    for (const Winsys winsys : every_winsys) {
      if (!Passage{route, winsys}.exists()) continue;
      tests.push_back(explore::generated_spec({route, winsys}));
      if (route != RouteName::gl_sharing) tests.push_back(probe_spec({route, winsys}));
    }
  }
  return tests;
}

std::size_t count_entries(const QuirkTables& tables) {
  std::size_t count = 0;
  for (const auto& table : tables) count += table.quirks.size();
  return count;
}

ExitStatus add_entries(QuirksOptions options) {
  options.request.folder = folder_for_new_tables(options.tables);
  options.request.takes = [&](const TestResult& test, Incident incident) {
    const auto has_the_message = [&](const Failure& failure) {
      return options.message.empty() || says(failure, options.message);
    };
    return passes_filters(options.filters, test.name, test.requirements) &&
           std::any_of(incident.begin(), incident.end(), has_the_message);
  };
  options.request.states_sharing = options.filters.empty() && options.message.empty();
  TableFiles files(load_chosen_tables(options.tables, TableUse::writing));
  const auto draft = draft_entries(read_runs(options.runs), files.tables(), listable_tests(), options.request);
  const std::size_t entries = count_entries(draft.additions);
  if (entries > 0 && trimmed(options.request.reason).empty())
    throw UserError("--reason is empty; say what is wrong with the driver");

  std::string account;
  for (const auto& addition : draft.additions) {
    account += fmt::format("{} {}:\n\n{}\n\n", options.dry_run ? "Would add to" : "Added to", addition.file.string(),
                           trimmed(files.append(addition)));
  }
  if (!options.dry_run) files.save();
  print_out("{}", clean_text(account));
  if (draft.additions.empty()) {
    print_out("Nothing to add.\n");
  } else if (entries > 0) {
    print_out("{} for {}.\n", count_of(entries, "new entry", "new entries"), count_of(draft.explained, "failure"));
  }
  if (draft.left_out > 0) print_out("Left out as asked: {}.\n", count_of(draft.left_out, "unexpected failure"));
  if (draft.fixed > 0) {
    print_out("{} passed though listed as failing, which is red too. To end those entries:\n  {}\n",
              count_of(draft.fixed, "test"), quirks_command("prune", options.runs, program_name(), options.tables));
  }
  return ExitStatus::as_expected;
}

template <class Predicate>
std::size_t count_results(std::span<const Run> runs, Predicate counts) {
  std::size_t count = 0;
  for (const auto& run : runs) count += static_cast<std::size_t>(std::ranges::count_if(run.tests, counts));
  return count;
}

// `tables` are for the commands that it suggests.
void print_unexplained(std::span<const Run> runs, std::span<const fs::path> paths, const QuirkChoice& tables,
                       bool suggests_extending) {
  const auto unexplained =
      count_results(runs, [](const TestResult& test) { return test.is_red() && test.verdict != Verdict::fixed; });
  if (unexplained == 0) return;
  const auto command = [&](const char* name) { return quirks_command(name, paths, program_name(), tables); };
  print_out("Still unexplained: {}.\n", count_of(unexplained, "failure"));
  if (suggests_extending) print_out("  {}\n", command("extend"));
  print_out("  {} --reason {}\n", command("add"), shell_word("Not yet investigated."));
}

void print_what_is_left(std::span<const Run> runs, const QuirksOptions& options) {
  if (count_results(runs, &TestResult::is_red) == 0)
    print_out("With these tables, nothing in the runs is unexpected.\n");
  const auto fixed = count_results(runs, [](const TestResult& test) { return test.verdict == Verdict::fixed; });
  if (fixed > 0) {
    print_out("Still listed, though passing: {}.\n  {}\n", count_of(fixed, "test"),
              quirks_command("prune", options.runs, program_name(), options.tables));
  }
  print_unexplained(runs, options.runs, options.tables, false);
}

ExitStatus update_entries(const QuirksOptions& options, PlanChanges plan) {
  TableFiles files(
      load_chosen_tables(options.tables, options.tables.extra.empty() ? TableUse::reading : TableUse::writing));
  auto runs = read_runs(options.runs);
  const auto notes = update_tables(files, runs, listable_tests(), folder_for_new_tables(options.tables), plan);
  if (!options.dry_run) files.save();
  for (const auto& note : notes) print_out("{}\n", clean_text(note));
  if (!notes.empty()) print_out("\n");
  for (const auto& file : files.changed_files())
    print_out("{} {}\n", options.dry_run ? "Would write" : "Wrote", clean_text(file.string()));
  if (files.changed_files().empty()) print_out("Nothing to change.\n");
  print_what_is_left(runs, options);
  return ExitStatus::as_expected;
}

ExitStatus extend_entries(const QuirksOptions& options) { return update_entries(options, plan_extension); }

ExitStatus prune_entries(const QuirksOptions& options) { return update_entries(options, plan_pruning); }

ExitStatus check_tables(const QuirksOptions& options) {
  Problems mistakes;
  const auto tables = read_chosen_tables(options.tables, mistakes);
  for (auto& mistake : find_mistakes(tables, listable_tests())) mistakes.push_back(std::move(mistake));
  for (const auto& warning : find_empty_messages(tables)) print_error("{}\n", clean_text(warning));
  refuse_if_any(mistakes);

  auto runs = read_runs(options.runs);
  auto stale = find_stale_entries(tables, runs);
  for (auto& lost : find_lost_sharing(tables, runs)) stale.push_back(std::move(lost));
  for (const auto& line : stale) print_out("{}\n", clean_text(line));
  if (stale.empty()) {
    print_out("No problem in {} with {}.\n", count_of(tables.size(), "table"),
              count_of(count_entries(tables), "entry", "entries"));
  }
  for (auto& run : runs) judge_again(run, tables);
  print_unexplained(runs, options.runs, with_own_folder(options.tables), count_results(runs, misses_by_version) > 0);
  return stale.empty() ? ExitStatus::as_expected : ExitStatus::unexpected;
}

ExitStatus list_entries(const QuirksOptions& options) {
  const auto tables = load_chosen_tables(options.tables);
  for (const auto& run : read_runs(options.runs)) print_out("{}\n", quirk_listing(tables, run.device, run.os));
  if (!options.runs.empty()) return ExitStatus::as_expected;
  const runner::Drivers drivers;
  const auto subjects = choose_and_probe(drivers, options.choice, or_native({}), runner::AddReference::always);
  for (const auto& subject : subjects) print_out("{}\n", quirk_listing(tables, subject.device, os_name()));
  print_problems(drivers);
  return subjects.empty() ? ExitStatus::nothing_ran : ExitStatus::as_expected;
}

ExitStatus list_features() {
  print_out("{}", feature_listing());
  return ExitStatus::as_expected;
}

}  // namespace

void add_quirks(CLI::App& app, Commands& commands) {
  const auto options = std::make_shared<QuirksOptions>();
  auto* quirks = add_command(app, "quirks", "Keep the tables that list a driver's known failures", "clgl quirks check")
                     ->require_subcommand(1);
  const auto subcommand = [&](const char* name, const char* description, const char* example, auto action) {
    auto* parser = add_command(*quirks, name, description, example);
    add_quirks_options(*parser, options->tables);
    commands.push_back({parser, [options, action] { return action(*options); }});
    return parser;
  };

  auto* add =
      subcommand("add", "List the unexpected failures of runs as known, and record where the driver shares",
                 "clgl quirks add clgl-out --filter '*_snorm*' --reason 'Signed formats are refused.'", add_entries);
  add_runs_argument(*add, options->runs)->required();
  add->add_option("--reason", options->request.reason, "What is wrong with the driver, if anything failed");
  add->add_option("--link", options->request.link, "The vendor's bug")->type_name("URL");
  add_filter_option(*add, options->filters)->envname("");  // what chose the tests to run does not choose the failures
  add->add_option("--message", options->message, "Take only failures whose message holds this");
  add->add_flag("--dry-run", options->dry_run, "Show the entries, and write nothing");

  for (auto* update :
       {subcommand("extend", "Carry entries to the driver version of runs, where their faults are still there",
                   "clgl quirks extend clgl-out --extra-quirks quirks", extend_entries),
        subcommand("prune", "End or narrow the entries whose faults the runs show to be fixed",
                   "clgl quirks prune clgl-out --extra-quirks quirks", prune_entries)}) {
    add_runs_argument(*update, options->runs)->required();
    update->add_flag("--dry-run", options->dry_run, "Say what would change, and write nothing");
  }

  auto* check = subcommand("check", "Find mistakes in the tables, and entries that runs no longer need",
                           "clgl quirks check clgl-out", check_tables);
  add_runs_argument(*check, options->runs);

  auto* list = subcommand("list", "Show the entries for each device of this machine, or of runs",
                          "clgl quirks list --device nvidia", list_entries);
  add_device_options(*list, options->choice);
  add_runs_argument(*list, options->runs)->excludes("--device");

  commands.push_back({add_command(*quirks, "features",
                                  "Show the names by which an entry says what a program must use to meet its fault",
                                  "clgl quirks features"),
                      list_features});
}

}  // namespace clgl::cli
