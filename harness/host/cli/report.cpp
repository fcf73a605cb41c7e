#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "bench/inputs.hpp"
#include "bench/summary.hpp"
#include "cli/options.hpp"
#include "report/headline.hpp"
#include "report/html.hpp"
#include "report/wording.hpp"
#include "results/merge.hpp"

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
  std::vector<std::vector<Run>> parts_by_path;
  std::vector<bench::Record> records;
  for (const auto& path : options.paths) {
    const bench::Input input(path);
    if (input.has_runs()) parts_by_path.push_back(input.parts());
    if (!input.has_benchmarks()) continue;
    for (auto& record : input.records()) records.push_back(std::move(record));
  }
  auto runs = merge_parts(std::move(parts_by_path));
  std::ranges::stable_sort(runs, {}, [](const Run& run) { return interest_in(run.device); });
  write_html_report(runs, options.out, records);
  if (!runs.empty()) print_out("{}\n", headline_of(runs).sentence);
  const auto titles = run_titles(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::string text = fmt::format("{}: {}\n", titles[i], to_string(Counts(runs[i].tests)));
    for (const auto& caveat : caveats(runs[i])) text += fmt::format("  {}\n", caveat);
    print_out("{}", clean_text(text));
  }
  for (const auto& record : records) print_out("{}: {}\n", clean_text(record.source.string()), counts_text(record));
  print_out("Wrote {}\n", options.out.string());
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
