#include <fmt/format.h>

#include <algorithm>

#include "cli/earlier_devices.hpp"
#include "cli/options.hpp"
#include "cli/out_folder.hpp"
#include "results/files.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct EntriesOptions {
  runner::DeviceChoice choice;
  Selection selection;
  bool require_sharing = false;
  std::vector<std::string> patterns;  // that ctest was given
  std::string driver;
  fs::path results;
};

// Many machines have a stale .icd file or a platform for hardware that they lack, and nobody misses those.
bool is_missed(const runner::IdleDriver& driver, const EntriesOptions& options) {
  const auto names_it = [&](const std::string& text) { return contains_any_case(text, driver.name); };
  const auto& devices = options.choice.devices;
  if (std::any_of(options.patterns.begin(), options.patterns.end(), names_it)) return true;
  if (!options.choice.names_nothing()) return std::any_of(devices.begin(), devices.end(), names_it);
  using Cause = runner::IdleDriver::Cause;
  return driver.cause == Cause::failed || (driver.cause == Cause::stale && options.require_sharing);
}

// Lines that cmake/SuiteEntries.cmake turns into entries. Ids and names need no quoting. The devices come last, since
// choosing them can fail.
ExitStatus print_entries(const EntriesOptions& options) {
  for (const auto& suite : suites_of(select_tests(runner::list_tests(), options.selection)))
    print_out("suite {}\n", suite);
  const runner::Drivers drivers;
  for (const auto& driver : drivers.idle()) {
    if (is_missed(driver, options)) print_out("driver {}\n", driver.name);
  }
  const auto subjects = choose_and_probe(drivers, options.choice, or_native(options.selection.winsys));
  for (const auto& subject : subjects) print_out("device {}\n", subject.device.id);
  return subjects.empty() ? ExitStatus::nothing_ran : ExitStatus::as_expected;
}

// The entries of a device that is gone do not run, so their folders would go on showing its last results.
void mark_parts_of_lost_devices(const EntriesOptions& options, const runner::Drivers& drivers) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(options.results, ignored)) {
    const fs::path file = entry.path() / entry.path().stem() / results_file_name;
    if (!fs::exists(file, ignored) || options.selection.suites.empty() ||
        entry.path().extension() != "." + options.selection.suites.front())
      continue;
    Run run = read_run(file);
    if (is_present(run.device, drivers)) continue;
    run.tests.clear();
    run.complete = false;
    const OutFolder shown_as_incomplete(entry.path(), run, {}, false);
  }
}

// It fails even if the driver has come back, because ctest has no entries for its devices.
ExitStatus tell_of_idle_driver(const EntriesOptions& options) {
  print_error("The driver {} gave no device when ctest started, so it was not tested.\n", printable(options.driver));
  const runner::Drivers drivers;
  print_problems(drivers);
  mark_parts_of_lost_devices(options, drivers);
  return ExitStatus::unexpected;
}

}  // namespace

void add_ctest_entries(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<EntriesOptions>();
  auto* command =
      add_command(app, "ctest-entries", "List each device and suite that `run` would take", "clgl ctest-entries")
          ->group("");
  add_device_options(*command, options->choice);
  add_winsys_option(*command, options->selection.winsys);
  add_route_option(*command, options->selection.routes);
  add_suite_option(*command, options->selection.suites);
  command->add_flag("--require-sharing", options->require_sharing)->envname("CLGL_REQUIRE_SHARING");
  command->add_option("--pattern", options->patterns, "What ctest was asked for, which may name a driver");
  command->add_option("--idle-driver", options->driver, "Be the failing entry of a driver that gave no device");
  add_out_option(*command, options->results, "With --idle-driver, the folder of the entries' results");
  commands.push_back({command, [options] {
                        return options->driver.empty() ? print_entries(*options) : tell_of_idle_driver(*options);
                      }});
}

}  // namespace clgl::cli
