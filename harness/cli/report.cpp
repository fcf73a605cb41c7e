#include <fmt/core.h>

#include <memory>

#include "cli/device_options.hpp"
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
  const auto runs = read_runs(options.paths);
  write_html_report(runs, options.out);
  const auto titles = run_titles(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::string text = fmt::format("{}: {}\n", titles[i], to_string(Counts(runs[i].tests)));
    for (const auto& note : runs[i].notes) text += fmt::format("  {}\n", note);
    fmt::print("{}", clean_text(text));
  }
  fmt::print("Wrote {}\n", options.out.string());
  return ExitStatus::as_expected;
}

}  // namespace

void add_report(CLI::App& app, Commands& commands) {
  const auto options = std::make_shared<ReportOptions>();
  auto* parser = add_command(app, "report", "Write one self-contained HTML page from runs",
                             "clgl report build/results --out report.html");
  add_runs_argument(*parser, options->paths)->required();
  parser->add_option("--out", options->out, "The page to write")->type_name("FILE")->required();
  commands.push_back({parser, [options] { return write_report(*options); }});
}

}  // namespace clgl::cli
