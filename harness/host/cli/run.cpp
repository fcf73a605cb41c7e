#include <fmt/format.h>

#include <thread>

#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/run_status.hpp"
#include "quirks/table_reader.hpp"
#include "report/html.hpp"
#include "report/junit.hpp"
#include "report/summary.hpp"
#include "results/files.hpp"
#include "runner/device_run.hpp"
#include "runner/interrupt.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

// Beyond this, workers mostly wait for each other on one GPU.
constexpr unsigned most_default_jobs = 8;

struct RunOptions {
  runner::DeviceChoice choice;
  Selection selection;
  runner::RunSettings settings{.jobs = std::clamp(std::thread::hardware_concurrency(), 1U, most_default_jobs)};
  std::string label;
  std::vector<fs::path> quirk_folders;
  bool no_quirks = false;
  bool require_sharing = false;
  fs::path out = "clgl-out";
  int skip_status = static_cast<int>(ExitStatus::nothing_ran);
};

Shard parse_shard(const std::string& text) {
  const auto parts = split(text, "/");
  Shard shard;
  if (parts.size() != 2 || !CLI::detail::lexical_cast(parts[0], shard.index) ||
      !CLI::detail::lexical_cast(parts[1], shard.count) || shard.index < 1 || shard.index > shard.count) {
    throw CLI::ValidationError("--shard", "expected I/N, with I from 1 to N");
  }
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

Run run_and_save(const runner::Subject& subject, const Catalogue& tests, const QuirkTables& tables,
                 const RunOptions& options) {
  auto settings = options.settings;
  settings.folder = options.out / subject.device.id;
  Run run{.label = options.label,
          .fault = subject.device.is_reference() ? options.choice.fault : "",
          .gl_device = options.choice.gl_device,
          .selection = options.selection};
  {
    ProgressLine line(subject.device.id);
    run = run_on_device(std::move(run), subject, tests, DeviceQuirks(tables, subject.device, os_name()), settings,
                        [&](const runner::Progress& progress) { line.show(progress); });
  }
  write_run(run, settings.folder / results_file_name);
  write_junit(run, settings.folder / "junit.xml");
  remove_stale_pictures(run, settings.folder);
  print_out("{}\n", summary(run, settings.folder, program_name(), options.quirk_folders));
  return run;
}

ExitStatus conclude(const RunStatus& status, const RunOptions& options) {
  if (!status.reason.empty()) print_error("{}\n", printable(status.reason));
  return status.all_skipped ? static_cast<ExitStatus>(options.skip_status) : status.exit;
}

ExitStatus run_tests(RunOptions options) {
  const auto folders = options.quirk_folders.empty() ? std::vector{shipped_quirks_folder()} : options.quirk_folders;
  const QuirkTables tables = options.no_quirks ? QuirkTables{} : load_quirk_tables(folders);
  const Catalogue tests = select_tests(runner::list_tests(), options.selection);
  if (tests.empty())
    return conclude({ExitStatus::nothing_ran, "No test matches; `clgl list` shows the names.", true}, options);

  options.choice.patience = runner::patience_for(options.settings.timeout);
  const runner::Drivers drivers(options.choice.patience);
  if (options.choice.names_nothing() || drivers.devices().empty()) print_problems(drivers);
  const auto subjects = choose_and_probe(drivers, options.choice, or_native(options.selection.winsys));
  if (subjects.empty()) return conclude({ExitStatus::nothing_ran, "There is no OpenCL device."}, options);

  std::vector<Run> runs;
  for (const auto& subject : subjects) {
    runs.push_back(run_and_save(subject, tests, tables, options));
    const auto& results = runs.back().tests;
    if (runner::was_interrupted() ||
        (options.settings.fail_fast && std::any_of(results.begin(), results.end(), std::mem_fn(&TestResult::is_red))))
      break;
  }
  const fs::path report = options.out / "report.html";
  write_html_report(runs, report);
  print_out("Report: {}\n", report.string());
  if (runner::was_interrupted()) return ExitStatus::interrupted;
  return conclude(exit_status_for(runs, tables, options.require_sharing, options.choice.names_nothing()), options);
}

}  // namespace

void add_run(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<RunOptions>();
  auto& settings = options->settings;
  auto* command = add_command(app, "run", "Run the tests on each device", "clgl run --device nvidia --suite texture");
  add_device_options(*command, options->choice);
  add_winsys_option(*command, options->selection.winsys);
  add_filter_option(*command, options->selection.filters);
  add_suite_option(*command, options->selection.suites);
  command->add_option("-j,--jobs", settings.jobs, "Workers at a time")->envname("CLGL_JOBS")->check(CLI::Range(1, 256));
  command
      ->add_option_function<std::string>(
          "--shard", [options](const std::string& text) { options->selection.shard = parse_shard(text); },
          "Run the Ith of N parts, from 1")
      ->envname("CLGL_SHARD")
      ->type_name("I/N");
  add_timeout_option(*command, settings.timeout, "Seconds for each test, instead of its own limit");
  command->add_flag("--fail-fast", settings.fail_fast, "Stop at the first unexpected result")
      ->envname("CLGL_FAIL_FAST");
  command->add_flag("--resume", settings.resume, "Go on from the journal in OUT")->envname("CLGL_RESUME");
  command->add_flag("--require-sharing", options->require_sharing, "Exit with 3 if no device shares")
      ->envname("CLGL_REQUIRE_SHARING");
  add_label_option(*command, options->label);
  add_quirks_option(*command, options->quirk_folders);
  command->add_flag("--no-quirks", options->no_quirks, "Expect no failure")->envname("CLGL_NO_QUIRKS");
  add_out_option(*command, options->out, "Where results go (default: clgl-out)");
  // For ctest, which must tell a suite that was wholly skipped from the other reasons for status 3.
  command->add_option("--skip-status", options->skip_status)->group("");
  commands.push_back({command, [options] { return run_tests(*options); }});
}

}  // namespace clgl::cli
