#include "cli/bench_compare.hpp"

#include <fmt/format.h>

#include "bench/files.hpp"
#include "results/selection.hpp"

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

ExitStatus judge_by_threshold(const bench::Comparison& comparison) {
  using bench::Change;
  if (comparison.count(Change::slower) + comparison.newly_failed() > 0) return ExitStatus::unexpected;
  if (comparison.count(Change::same) + comparison.count(Change::faster) > 0) return ExitStatus::as_expected;
  fmt::print(stderr, "No benchmark could be tested against the threshold.\n");
  return ExitStatus::nothing_ran;
}

}  // namespace

void add_bench_compare_options(CLI::App& command, BenchCompareOptions& options) {
  const auto add = [&](const char* name, const char* type, const std::string& description, auto take) {
    const auto take_and_note = [&options, take](const std::string& text) {
      take(text);
      options.wanted = true;
    };
    return command.add_option(name, description)->each(take_and_note)->type_name(type)->group("For benchmarks");
  };
  command.add_flag("--benchmarks", options.wanted, "Take the benchmarks of folders that also hold runs")
      ->group("For benchmarks");
  add("--threshold", "PERCENT", "Exit with 1 if a benchmark is significantly slower by more than this, or now fails",
      [&options](const std::string& text) { options.threshold = parse_threshold(text); });
  add("--format", "NAME", "table (the default), markdown, csv or json",
      [&options](const std::string& text) { options.layout = parse_layout(text); });
  add("--filter", "GLOB", "Names to take, or after a ! to leave out; repeatable",
      [&options](const std::string& text) { options.filters.push_back(text); })
      ->delimiter(',')
      ->take_all();
}

bool are_benchmarks(std::span<const fs::path> paths) {
  return std::any_of(paths.begin(), paths.end(), [](const fs::path& path) {
    const auto content = bench::content_of(path);
    return content.benchmarks && !content.runs;
  });
}

ExitStatus compare_benchmarks(std::span<const fs::path> paths, const BenchCompareOptions& options) {
  auto records = bench::read_records(paths);
  if (records.size() < 2)
    throw UserError(fmt::format("{}: a comparison takes two or more benchmark files", records[0].source.string()));
  for (auto& record : records)
    std::erase_if(record.results,
                  [&](const bench::Result& each) { return !passes_filters(options.filters, each.name); });
  const auto comparison = bench::compare(records, options.threshold.value_or(0));
  fmt::print("{}", formatted(comparison, options.layout));
  std::fflush(stdout);
  return options.threshold ? judge_by_threshold(comparison) : ExitStatus::as_expected;
}

}  // namespace clgl::cli
