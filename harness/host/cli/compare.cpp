#include <fmt/format.h>

#include <limits>
#include <memory>

#include "cli/bench_compare.hpp"
#include "cli/options.hpp"
#include "report/comparison.hpp"
#include "results/merge.hpp"

namespace clgl::cli {
namespace {

struct CompareOptions {
  std::vector<fs::path> paths;
  bool all = false;
  bool allow_missing = false;
  BenchCompareOptions benchmarks;
};

ExitStatus compare_test_runs(std::span<const bench::Input> inputs, const CompareOptions& options) {
  constexpr std::size_t a_screenful = 20;
  std::vector<std::vector<Run>> parts_by_path;
  for (const auto& input : inputs) parts_by_path.push_back(input.parts());
  const auto comparison =
      compare_runs(merge_parts(std::move(parts_by_path)),
                   options.all ? std::numeric_limits<std::size_t>::max() : a_screenful, options.allow_missing);
  print_out("{}", comparison.text);
  return comparison.got_worse ? ExitStatus::unexpected : ExitStatus::as_expected;
}

ExitStatus compare_paths(const CompareOptions& options) {
  const std::vector<bench::Input> inputs(options.paths.begin(), options.paths.end());
  if (!options.benchmarks.wanted && !are_benchmarks(inputs)) return compare_test_runs(inputs, options);

  const auto status = compare_benchmarks(inputs, options.benchmarks, options.allow_missing);
  const bool lost_the_runs =
      inputs.front().has_runs() && !inputs.back().has_runs() && fs::is_directory(inputs.back().path());
  if (!lost_the_runs || options.benchmarks.wanted || options.allow_missing) return status;
  print_error("{} has test results, and {} has none. --benchmarks compares the benchmarks alone.\n",
              inputs.front().path().string(), inputs.back().path().string());
  return ExitStatus::unexpected;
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
  parser->add_flag("--allow-missing", options->allow_missing,
                   "Accept that the new results lack devices, tests or benchmarks");
  add_bench_compare_options(*parser, options->benchmarks);
  commands.push_back({parser, [options] { return compare_paths(*options); }});
}

}  // namespace clgl::cli
