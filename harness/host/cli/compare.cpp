#include <fmt/format.h>

#include <memory>

#include "cli/bench_compare.hpp"
#include "cli/options.hpp"
#include "report/comparison.hpp"
#include "results/merge.hpp"

namespace clgl::cli {
namespace {

double parse_threshold(std::string text) {
  if (text.ends_with('%')) text.pop_back();
  double percent = 0;
  if (!CLI::detail::lexical_cast(text, percent) || !std::isfinite(percent) || percent < 0)
    throw CLI::ValidationError("--threshold", "expected a percentage, such as 10");
  return percent / 100;
}

bench::Layout parse_layout(const std::string& name) {
  if (const auto layout = from_name<bench::Layout>(name)) return *layout;
  throw CLI::ValidationError("--format", "expected table, markdown, csv or json");
}

std::vector<Run> filtered_runs(std::span<const bench::Input> inputs, std::span<const std::string> filters) {
  std::vector<std::vector<Run>> parts_by_path;
  for (const auto& input : inputs) parts_by_path.push_back(input.parts());
  auto runs = merge_parts(std::move(parts_by_path));
  for (auto& run : runs)
    std::erase_if(run.tests,
                  [&](const TestResult& test) { return !passes_filters(filters, test.name, test.requirements); });
  return runs;
}

bool is_filtered_out(std::span<const Run> runs, const CompareOptions& options) {
  return !options.filters.empty() && std::ranges::all_of(runs, [](const Run& run) { return run.tests.empty(); });
}

ExitStatus print_comparison(const Comparison& tests, const CompareOptions& options) {
  if (options.layout == bench::Layout::json) {
    print_out("{}\n", json_text(comparison_json(tests), 1));
  } else {
    const bool is_table = options.layout == bench::Layout::table;
    write_out((is_table ? comparison_text : comparison_markdown)(tests, options.most_lines()));
  }
  return tests.got_worse ? ExitStatus::unexpected : ExitStatus::as_expected;
}

ExitStatus print_comparison(const BenchmarksCompared& benchmarks) {
  write_out(benchmarks.text());
  return benchmarks.judge();
}

ExitStatus compare_test_runs(std::span<const bench::Input> inputs, const CompareOptions& options) {
  const auto runs = filtered_runs(inputs, options.filters);
  if (options.layout == bench::Layout::csv)
    throw UserError("--format csv is for benchmarks; test runs have table, markdown and json");
  if (is_filtered_out(runs, options)) throw UserError("no test of these runs matches --filter");
  return print_comparison(compare_runs(runs, options.allow_missing), options);
}

ExitStatus compare_benchmarks(std::span<const bench::Input> inputs, const CompareOptions& options) {
  const BenchmarksCompared benchmarks(inputs, options);
  if (!benchmarks.has_two_files())
    throw UserError(fmt::format("{}: a comparison takes two or more benchmark files", inputs[0].path().string()));
  // A threshold has a status of its own for having tested nothing.
  if (benchmarks.is_filtered_out() && !options.threshold)
    throw UserError("no benchmark of these files matches --filter");
  return print_comparison(benchmarks);
}

ExitStatus compare_both(std::span<const bench::Input> inputs, const CompareOptions& options) {
  const auto runs = filtered_runs(inputs, options.filters);
  const BenchmarksCompared benchmarks(inputs, options);
  const bool has_benchmarks = benchmarks.has_two_files() && !benchmarks.is_filtered_out();
  if (has_benchmarks && (runs.size() < 2 || is_filtered_out(runs, options))) return print_comparison(benchmarks);
  if (has_benchmarks && options.prefers_benchmarks()) {
    const auto status = print_comparison(benchmarks);
    print_error("These folders also hold test results, which were not compared. Add --tests to compare those.\n");
    return status;
  }
  if (is_filtered_out(runs, options)) throw UserError("no test or benchmark of these folders matches --filter");
  // Benchmarks come first, as they would alone, and so the last line is still the verdict on the tests.
  if (has_benchmarks) print_out("{}\n== Tests\n", benchmarks.text());
  return print_comparison(compare_runs(runs, options.allow_missing), options);
}

ExitStatus compare_paths(const CompareOptions& options) {
  const std::vector<bench::Input> inputs(options.paths.begin(), options.paths.end());
  const bool each_has_benchmarks = std::ranges::all_of(inputs, &bench::Input::has_benchmarks);
  if (options.tests) return compare_test_runs(inputs, options);
  if (options.benchmarks || options.threshold || (each_has_benchmarks && options.layout == bench::Layout::csv))
    return compare_benchmarks(inputs, options);
  if (std::ranges::all_of(inputs, &bench::Input::has_runs))
    return each_has_benchmarks ? compare_both(inputs, options) : compare_test_runs(inputs, options);

  const auto status = compare_benchmarks(inputs, options);
  const bool lost_the_runs =
      inputs.front().has_runs() && !inputs.back().has_runs() && fs::is_directory(inputs.back().path());
  if (!lost_the_runs || options.allow_missing) return status;
  print_error("{} has test results, and {} has none. --benchmarks compares the benchmarks alone.\n",
              inputs.front().path().string(), inputs.back().path().string());
  return options.prefers_benchmarks() ? status : ExitStatus::unexpected;
}

}  // namespace

void add_compare(CLI::App& app, Commands& commands) {
  const auto options = std::make_shared<CompareOptions>();
  auto* parser = add_command(app, "compare", "Show what changed from an old run or benchmark file to newer ones",
                             "clgl compare before-update after-update");
  add_runs_argument(*parser, options->paths)
      ->description("A results.json or a benchmark file, or a folder with some in it")
      ->required();
  parser->add_flag("--all", options->all, "Name every test that differs, or every benchmark");
  parser->add_flag("--allow-missing", options->allow_missing,
                   "Accept that the new results lack devices, tests or benchmarks");
  parser
      ->add_option_function<std::string>(
          "--format",
          [options](const std::string& text) {
            options->layout = parse_layout(text);
            options->has_format = true;
          },
          "table (the default), markdown or json; for benchmarks also csv")
      ->type_name("NAME");
  add_filter_option(*parser, options->filters)->envname("");  // what chose the tests to run must hide no change
  auto* benchmarks =
      parser->add_flag("--benchmarks", options->benchmarks, "Of folders that hold both, take only the benchmarks");
  auto* threshold =
      parser
          ->add_option_function<std::string>(
              "--threshold", [options](const std::string& text) { options->threshold = parse_threshold(text); },
              "Exit with 1 if a benchmark is significantly slower by more than this, now fails or is gone")
          ->type_name("PERCENT");
  parser->add_flag("--tests", options->tests, "Of folders that hold both, take only the test results")
      ->excludes(benchmarks, threshold);
  commands.push_back({parser, [options] { return compare_paths(*options); }});
}

}  // namespace clgl::cli
