#include "report/html.hpp"

#include <fmt/ranges.h>

#include "embedded/address.js.hpp"
#include "embedded/benchmarks.css.hpp"
#include "embedded/detail.js.hpp"
#include "embedded/filter.js.hpp"
#include "embedded/main.js.hpp"
#include "embedded/model.js.hpp"
#include "embedded/overview.js.hpp"
#include "embedded/report.css.hpp"
#include "embedded/report.mustache.hpp"
#include "embedded/safety.js.hpp"
#include "embedded/tests.js.hpp"
#include "embedded/textures.js.hpp"
#include "embedded/widgets.js.hpp"
#include "report/benchmark_section.hpp"
#include "report/cards.hpp"
#include "report/headline.hpp"
#include "report/history_section.hpp"
#include "report/page_data.hpp"
#include "report/view.hpp"

namespace clgl {

void write_html_report(std::span<const Run> runs, const fs::path& file, std::span<const bench::Record> benchmarks) {
  const std::array<std::string_view, 10> scripts{
      embedded::model_js,  embedded::address_js,  embedded::filter_js, embedded::widgets_js, embedded::overview_js,
      embedded::safety_js, embedded::textures_js, embedded::tests_js,  embedded::detail_js,  embedded::main_js};
  const auto histories = histories_of(runs);
  const Headline headline = headline_of(runs);
  View page = view_of({{"subject", runs.empty()       ? "benchmarks"
                                   : runs.size() == 1 ? short_titles(runs)[0]
                                                      : count_of(runs.size(), "run")},
                       {"sentence", headline.sentence},
                       {"look", name_of(headline.look)}});
  page.set("has_runs", !runs.empty());
  page.set("cards", cards_section(runs));
  page.set("history", history_section(runs, histories, histories_of(benchmarks)));
  page.set("benchmarks", benchmark_section(benchmarks));
  page.set("data", page_data(runs, histories));
  page.set("style", fmt::format("{}{}", embedded::report_css, embedded::benchmarks_css));
  page.set("script", fmt::to_string(fmt::join(scripts, "")));
  write_file(file, rendered(embedded::report_mustache, page));
}

}  // namespace clgl
