#include <fmt/core.h>

#include <limits>
#include <memory>

#include "cli/device_options.hpp"
#include "report/comparison.hpp"
#include "results/files.hpp"

namespace clgl::cli {
namespace {

struct CompareOptions {
  std::vector<fs::path> paths;
  bool all = false;
};

ExitStatus compare_test_runs(const CompareOptions& options) {
  constexpr std::size_t a_screenful = 20;
  const auto comparison =
      compare_runs(read_runs(options.paths), options.all ? std::numeric_limits<std::size_t>::max() : a_screenful);
  fmt::print("{}", comparison.text);
  return comparison.got_worse ? ExitStatus::unexpected : ExitStatus::as_expected;
}

}  // namespace

void add_compare(CLI::App& app, Commands& commands) {
  const auto options = std::make_shared<CompareOptions>();
  auto* parser = add_command(app, "compare", "Show what changed from an old run to a new one, or where more differ",
                             "clgl compare before-update after-update");
  add_runs_argument(*parser, options->paths)->required();
  parser->add_flag("--all", options->all, "Name every test that differs");
  commands.push_back({parser, [options] { return compare_test_runs(*options); }});
}

}  // namespace clgl::cli
