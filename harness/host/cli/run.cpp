#include <fmt/format.h>

#include <charconv>
#include <thread>

#include "cli/bisect.hpp"
#include "cli/options.hpp"
#include "cli/out_folder.hpp"
#include "cli/progress.hpp"
#include "cli/run_status.hpp"
#include "quirks/folders.hpp"
#include "report/headline.hpp"
#include "report/summary.hpp"
#include "runner/device_run.hpp"
#include "runner/interrupt.hpp"
#include "runner/journal.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

// Beyond this, workers mostly wait for each other on one GPU.
constexpr unsigned most_default_jobs = 8;

// A worker often waits, as for a user event or the journal, so one more than there are cores keeps each core busy.
unsigned default_jobs() { return std::min(std::thread::hardware_concurrency() + 1, most_default_jobs); }

struct RunOptions {
  runner::DeviceChoice choice;
  Selection selection;
  runner::RunSettings settings{.jobs = default_jobs()};
  int repeat = 1;
  std::string label;
  QuirkChoice quirks;
  bool require_sharing = false;
  bool bisect = false;
  fs::path out = "clgl-out";
  int skip_status = static_cast<int>(ExitStatus::nothing_ran);
};

// CLI11 would read 010 as octal.
std::optional<int> decimal_in(std::string_view text) {
  text = trimmed(text);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Shard parse_shard(const std::string& text) {
  const auto parts = split(text, "/");
  const Shard shard{decimal_in(parts.front()).value_or(0), decimal_in(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count)
    throw CLI::ValidationError("--shard", "expected I/N, with I from 1 to N");
  return shard;
}

// After the results are safe, since the earlier results refer to the earlier pictures.
void remove_stale_pictures(const Run& run, const fs::path& folder) {
  std::set<fs::path> current;
  for (const auto& test : run.tests) {
    for (const auto& picture : test.pictures) current.insert(picture.file.filename());
  }
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder / runner::picture_folder_name, ignored)) {
    if (entry.path().extension() == ".png" && !current.contains(entry.path().filename())) fs::remove(entry, ignored);
  }
}

Run requested_run(const RunOptions& options) {
  return {.os = std::string(os_name()),
          .label = options.label,
          .gl_device = options.choice.gl_device,
          .clgl_version = CLGL_VERSION,
          .started = time_now(),
          .selection = options.selection,
          .repeat = options.repeat,
          .timeout = options.settings.timeout ? std::optional(options.settings.timeout->count()) : std::nullopt,
          .jobs = options.settings.jobs,
          .quirks = options.quirks};
}

Run planned_run(const runner::Subject& subject, const RunOptions& options) {
  Run run = requested_run(options);
  run.device = subject.device;
  run.fault = subject.fault;
  return run;
}

Run run_and_save(const runner::Subject& subject, const Catalogue& tests, const QuirkTables& tables,
                 const RunOptions& options, OutFolder& out) {
  auto settings = options.settings;
  settings.folder = out.folder_of(subject.device);
  Run run = planned_run(subject, options);
  {
    ProgressLine line(subject.device.id);
    run = run_on_device(std::move(run), subject, tests, DeviceQuirks(tables, subject.device, os_name()), settings,
                        [&](const runner::Progress& progress) { line.show(progress); });
  }
  out.save(run);
  remove_stale_pictures(run, settings.folder);
  return run;
}

// For a step whose UserError means wrong usage, which must lose nothing.
template <class Step>
auto losing_nothing(OutFolder& out, const Step& step) {
  try {
    return step();
  } catch (const UserError&) {
    out.put_back();
    throw;
  }
}

std::vector<runner::Subject> find_subjects(const runner::Drivers& drivers, const RunOptions& options, OutFolder& out) {
  const auto choose = [&] { return choose_and_probe(drivers, options.choice, or_native(options.selection.winsys)); };
  // A name that fitted a device last time is no typing mistake.
  return out.has_lost_a_device(drivers) ? choose() : losing_nothing(out, choose);
}

// A mistyped filter may have been the one for the test that tells a bad commit.
void refuse_idle_filters(const Catalogue& all_tests, Selection selection) {
  selection.shard = {};
  const auto complaints = idle_filter_complaints(selection.filters, select_tests(all_tests, selection));
  if (!complaints.empty()) throw UserError(complaints);
}

// What had to be tested and was not must show in the files too, since a CI may read only those.
void mark_as_untested(std::vector<Run>& runs, const RunStatus& status, OutFolder& out) {
  for (auto& run : runs) {
    if (!status.device.empty() && status.device != run.device.id) continue;
    run.complete = false;
    run.notes.push_back(status.reason);
    out.save(run);
  }
}

// The sentence is the page's. It waits for the last device, since no device's results alone decide it.
void print_summaries(std::span<const Run> runs, const OutFolder& out) {
  const std::string sentence = headline_of(out.runs()).sentence;
  print_out("{}\n\n", sentence);
  for (const auto& run : runs) print_out("{}\n", summary(run, out.folder_of(run.device), program_name()));
  if (runs.size() > 1) print_out("{}\n", sentence);
  print_out("Report: {}\n", out.page().string());
}

ExitStatus conclude(const RunStatus& status, const RunOptions& options) {
  if (!status.reason.empty()) print_error("{}\n", printable(status.reason));
  return status.all_skipped ? static_cast<ExitStatus>(options.skip_status) : status.exit;
}

ExitStatus run_tests(RunOptions options) {
  const QuirkTables tables = load_chosen_tables(options.quirks);
  OutFolder out(options.out, requested_run(options), options.choice, options.settings.resume);
  const Catalogue all_tests = runner::list_tests();
  const Catalogue tests = losing_nothing(out, [&] { return select_tests(all_tests, options.selection); });
  if (tests.empty()) {
    out.put_back();
    if (options.bisect) throw UserError("no test matches; `clgl list` shows the names");
    // For ctest an empty suite or shard is a skip, but a filter that matches nothing at all is a mistake.
    const bool is_elsewhere = !select_tests(all_tests, {.filters = options.selection.filters}).empty();
    const char* reason = is_elsewhere ? "No test of this suite, window system, route or shard matches."
                                      : "No test matches; `clgl list` shows the names.";
    return conclude({ExitStatus::nothing_ran, reason, is_elsewhere}, options);
  }
  if (options.bisect) losing_nothing(out, [&] { refuse_idle_filters(all_tests, options.selection); });
  write_error(idle_filter_complaints(options.selection.filters, all_tests));

  options.choice.patience = runner::patience_for(options.settings.timeout);
  options.choice.routes = routes_of(tests);
  const runner::Drivers drivers(options.choice.patience);
  if (options.choice.names_nothing() || drivers.devices().empty()) print_problems(drivers);
  std::vector<runner::Subject> subjects;
  try {
    subjects = find_subjects(drivers, options, out);
  } catch (const runner::NoSuchDevice& error) {
    if (!options.bisect) throw;
    return tell_bisect({BisectAnswer::skip, error.what()});  // this commit's driver may not load
  }
  if (subjects.empty() && options.bisect) return tell_bisect({BisectAnswer::skip, "there is no OpenCL device"});
  std::ranges::stable_sort(subjects, {}, [](const runner::Subject& subject) { return interest_in(subject.device); });
  if (subjects.empty()) return conclude({ExitStatus::nothing_ran, "There is no OpenCL device."}, options);

  std::vector<Run> planned;
  for (const auto& subject : subjects) {
    const Run& run = planned.emplace_back(planned_run(subject, options));
    const fs::path journal = out.folder_of(run.device) / runner::journal_file_name;
    if (options.settings.resume) losing_nothing(out, [&] { return runner::read_journal(journal, run); });
  }
  out.begin(planned, drivers);

  std::vector<Run> runs;
  for (const auto& subject : subjects) {
    runs.push_back(run_and_save(subject, tests, tables, options, out));
    const auto& results = runs.back().tests;
    if (runner::was_interrupted() ||
        (options.settings.fail_fast && std::any_of(results.begin(), results.end(), std::mem_fn(&TestResult::is_red))))
      break;
  }
  if (runner::was_interrupted()) {
    print_summaries(runs, out);
    return ExitStatus::interrupted;
  }
  auto status = exit_status_for(runs, tables, options.require_sharing, options.choice.names_nothing());
  if (options.choice.names_nothing() && drivers.any_died()) {
    const RunStatus death{
        ExitStatus::unexpected,
        "A driver died while its devices were being listed, so they were not tested. `clgl devices` says which."};
    mark_as_untested(runs, death, out);
    if (status.exit == ExitStatus::as_expected) status = death;
  }
  if (status.exit == ExitStatus::as_expected && out.shows_a_lost_device())
    status = {ExitStatus::unexpected,
              "A device that had results here is gone. If that is intended, remove its folder."};
  if (status.exit == ExitStatus::nothing_ran && !status.all_skipped) mark_as_untested(runs, status, out);
  print_summaries(runs, out);
  if (options.bisect) return tell_bisect(bisect_verdict(runs, tests, status, options.choice.names_nothing()));
  return conclude(status, options);
}

}  // namespace

void add_run(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<RunOptions>();
  auto& settings = options->settings;
  auto* command = add_command(app, "run", "Run the tests on each device", "clgl run --device nvidia --suite texture");
  add_device_options(*command, options->choice);
  add_winsys_option(*command, options->selection.winsys);
  add_route_option(*command, options->selection.routes);
  add_filter_option(*command, options->selection.filters);
  add_suite_option(*command, options->selection.suites);
  command
      ->add_option("-j,--jobs", settings.jobs, "Worker processes at a time (default: one more than the cores, up to 8)")
      ->envname("CLGL_JOBS")
      ->check(CLI::Range(1, 256));
  command->add_option("--repeat", options->repeat, "Run each test N times, and count its failures")
      ->envname("CLGL_REPEAT")
      ->type_name("N")
      ->check(CLI::Range(1, 10000));
  command
      ->add_option_function<std::string>(
          "--shard", [options](const std::string& text) { options->selection.shard = parse_shard(text); },
          "Run the Ith of N parts, from 1")
      ->envname("CLGL_SHARD")
      ->type_name("I/N");
  add_timeout_option(*command, settings.timeout, "Seconds for each test, instead of its own limit");
  command
      ->add_flag("--fail-fast", settings.fail_fast,
                 "Stop at the first result that the tables of known failures do not expect")
      ->envname("CLGL_FAIL_FAST");
  command->add_flag("--resume", settings.resume, "Go on with the run in OUT that was cut short")
      ->envname("CLGL_RESUME");
  command->add_flag("--require-sharing", options->require_sharing, "Exit with 3 if no device shares")
      ->envname("CLGL_REQUIRE_SHARING");
  command->add_flag("--bisect", options->bisect,
                    "For git bisect run: exit with 1 if a test fails, even in a known way, and 125 if it cannot run");
  add_label_option(*command, options->label);
  add_quirks_options(*command, options->quirks);
  add_no_quirks_option(*command, options->quirks);
  add_out_option(*command, options->out, "Where results go (default: clgl-out)");
  // For ctest, which must tell a suite that was wholly skipped from the other reasons for status 3.
  command->add_option("--skip-status", options->skip_status)->group("");
  commands.push_back({command, [options] { return run_tests(*options); }});
}

}  // namespace clgl::cli
