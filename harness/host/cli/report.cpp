#include <fmt/format.h>

#include <memory>

#include "bench/files.hpp"
#include "bench/summary.hpp"
#include "cli/options.hpp"
#include "report/html.hpp"
#include "report/wording.hpp"
#include "results/files.hpp"

namespace clgl::cli {
namespace {

struct ReportOptions {
  std::vector<fs::path> paths;
  fs::path out;
};

ExitStatus write_report(const ReportOptions& options) {
  std::error_code ignored;
  if (fs::is_directory(options.out, ignored) || lower_case(options.out.extension().string()) == ".json") {
    throw UserError(fmt::format("{}: --out names the page to write, such as report.html", options.out.string()));
  }
  std::vector<fs::path> run_paths;
  std::vector<fs::path> benchmark_paths;
  for (const auto& path : options.paths) {
    const auto content = bench::content_of(path);
    if (content.runs) run_paths.push_back(path);
    if (content.benchmarks) benchmark_paths.push_back(path);
  }
  const auto runs = read_runs(run_paths);
  const auto records = bench::read_records(benchmark_paths);
  write_html_report(runs, options.out, records);
  const auto titles = run_titles(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::string text = fmt::format("{}: {}\n", titles[i], to_string(Counts(runs[i].tests)));
    for (const auto& note : runs[i].notes) text += fmt::format("  {}\n", note);
    fmt::print("{}", clean_text(text));
  }
  for (const auto& record : records) fmt::print("{}: {}\n", clean_text(record.source.string()), counts_text(record));
  fmt::print("Wrote {}\n", options.out.string());
  return ExitStatus::as_expected;
}

}  // namespace

void add_report(CLI::App& app, Commands& commands) {
  const auto options = std::make_shared<ReportOptions>();
  auto* parser = add_command(app, "report", "Write one self-contained HTML page from runs and benchmarks",
                             "clgl report build/results --out report.html");
  add_runs_argument(*parser, options->paths)
      ->description("A results.json or a benchmark file, or a folder with some in it")
      ->required();
  add_out_option(*parser, options->out, "The page to write")->type_name("FILE")->required();
  commands.push_back({parser, [options] { return write_report(*options); }});
}

}  // namespace clgl::cli
