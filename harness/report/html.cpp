#include "report/html.hpp"

#include <mustache.hpp>

#include "embedded/report.mustache.hpp"
#include "report/summary.hpp"

namespace clgl {

void write_html_report(std::span<const Run> runs, const fs::path& file) {
  kainjow::mustache::list summaries;
  for (const auto& run : runs) summaries.emplace_back(summary(run, run.device.id, "clgl", {}));
  kainjow::mustache::mustache page{std::string(embedded::report_mustache)};
  write_file(file, page.render({"summaries", summaries}));
}

}  // namespace clgl
