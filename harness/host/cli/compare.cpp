#include <fmt/format.h>

#include <limits>
#include <memory>

#include "cli/bench_compare.hpp"
#include "cli/options.hpp"
#include "report/comparison.hpp"
#include "results/files.hpp"

namespace clgl::cli {
namespace {

struct CompareOptions {
  std::vector<fs::path> paths;
  bool all = false;
  BenchCompareOptions benchmarks;
};

ExitStatus compare_test_runs(const CompareOptions& options) {
  constexpr std::size_t a_screenful = 20;
  const auto comparison =
      compare_runs(read_runs(options.paths), options.all ? std::numeric_limits<std::size_t>::max() : a_screenful);
  fmt::print("{}", comparison.text);
  return comparison.got_worse ? ExitStatus::unexpected : ExitStatus::as_expected;
}

ExitStatus compare_paths(const CompareOptions& options) {
  return options.benchmarks.wanted || are_benchmarks(options.paths)
             ? compare_benchmarks(options.paths, options.benchmarks)
             : compare_test_runs(options);
}

}  // namespace

void add_compare(CLI::App& app, Commands& commands) {
  const auto options = std::make_shared<CompareOptions>();
  auto* parser = add_command(app, "compare", "Show what changed from an old run or benchmark file to newer ones",
                             "clgl compare before-update after-update");
  add_runs_argument(*parser, options->paths)
      ->description("A results.json or a benchmark file, or a folder with some in it")
      ->required();
  parser->add_flag("--all", options->all, "Name every test that differs");
  add_bench_compare_options(*parser, options->benchmarks);
  commands.push_back({parser, [options] { return compare_paths(*options); }});
}

}  // namespace clgl::cli
