#include <fmt/format.h>

#include "cli/options.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct EntriesOptions {
  runner::DeviceChoice choice;
  Selection selection;
};

// Lines that cmake/SuiteEntries.cmake turns into entries. Ids and suite names need no quoting.
ExitStatus print_entries(const EntriesOptions& options) {
  const runner::Drivers drivers;
  const auto subjects = choose_and_probe(drivers, options.choice, or_native(options.selection.winsys));
  const auto suites = suites_of(select_tests(runner::list_tests(), options.selection));
  for (const auto& subject : subjects) {
    for (const auto& suite : suites) fmt::print("{} {}\n", subject.device.id, suite);
  }
  return subjects.empty() ? ExitStatus::nothing_ran : ExitStatus::as_expected;
}

}  // namespace

void add_ctest_entries(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<EntriesOptions>();
  auto* command =
      add_command(app, "ctest-entries", "List each device and suite that `run` would take", "clgl ctest-entries")
          ->group("");
  add_device_options(*command, options->choice);
  add_winsys_option(*command, options->selection.winsys);
  add_suite_option(*command, options->selection.suites);
  commands.push_back({command, [options] { return print_entries(*options); }});
}

}  // namespace clgl::cli
