#include <fmt/format.h>

#include "catalogue/json.hpp"
#include "cli/options.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct ListOptions {
  Selection selection;
  bool json = false;
};

ExitStatus print_tests(const ListOptions& options) {
  const Catalogue all_tests = runner::list_tests();
  const Catalogue tests = select_tests(all_tests, options.selection);
  const auto complaints = idle_filter_complaints(options.selection.filters, all_tests);
  write_error(complaints.empty() && tests.empty() ? "No test fits all of these options.\n" : complaints);
  if (options.json) {
    print_out("{}\n", json_text(tests, 1));
  } else {
    for (const auto& test : tests) print_out("{}\n", test.name);
  }
  return ExitStatus::as_expected;
}

}  // namespace

void add_list(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<ListOptions>();
  auto* command =
      add_command(app, "list", "List the tests, without loading a driver", "clgl list --filter 'Texture.*/3d_*'");
  command->add_flag("--json", options->json, "Write JSON, with each test's requirements, needs and time limit");
  add_filter_option(*command, options->selection.filters);
  add_suite_option(*command, options->selection.suites);
  add_winsys_option(*command, options->selection.winsys);
  add_route_option(*command, options->selection.routes);
  commands.push_back({command, [options] { return print_tests(*options); }});
}

}  // namespace clgl::cli
