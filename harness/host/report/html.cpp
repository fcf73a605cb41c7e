#include "report/html.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "embedded/benchmarks.css.hpp"
#include "embedded/main.js.hpp"
#include "embedded/model.js.hpp"
#include "embedded/overview.js.hpp"
#include "embedded/report.css.hpp"
#include "embedded/report.mustache.hpp"
#include "embedded/tests.js.hpp"
#include "embedded/widgets.js.hpp"
#include "report/benchmark_section.hpp"
#include "report/group_patterns.hpp"
#include "report/page_data.hpp"
#include "report/view.hpp"

namespace clgl {
namespace {

// The answer to "does sharing work?", and the status whose look it borrows.
std::pair<std::string, Status> sharing_headline(const Run& run) {
  std::vector<std::string_view> working;
  bool is_broken = false;
  bool was_tried = false;
  for (const auto& [winsys, info] : run.device.winsys) {
    if (info.shares()) working.push_back(name_of(winsys));
    is_broken = is_broken || info.sharing == Sharing::broken;
    was_tried = was_tried || info.sharing != Sharing::no_gl;
  }
  if (!working.empty()) return {fmt::format("Shares with GL through {}", fmt::join(working, ", ")), Status::passed};
  if (const auto passages = run.device.working_passages(); !passages.empty())
    return {fmt::format("Shares with GL only by the route {}", name_of(passages.front().route)), Status::passed};
  if (is_broken) return {"Sharing is advertised, but broken", Status::unexpected};
  if (!was_tried) return {"Sharing was not tried", Status::skipped};
  if (run.device.advertises_sharing()) return {"Sharing is advertised, but worked with no GL here", Status::known};
  return {"Does not share with GL", Status::skipped};
}

Views window_system_views(const Device& device) {
  Views views;
  for (const auto& [winsys, info] : device.winsys) {
    for (const RouteName route : every_route) {
      const RouteInfo found = info.by(route);
      if (route != RouteName::gl_sharing && (!info.other_routes.contains(route) || found.sharing == Sharing::absent))
        continue;
      const Status status = found.shares()                     ? Status::passed
                            : found.sharing == Sharing::broken ? Status::unexpected
                                                               : Status::skipped;
      views.push_back(view_of({{"winsys", Passage{route, winsys}.in_words()},
                               {"status", name_of(status)},
                               {"state", sharing_state(found)}}));
    }
  }
  return views;
}

Views count_views(const Counts& counts) {
  Views views;
  for (const auto name : names_of(Status{})) {
    const auto count = counts[*from_name<Status>(name)];
    if (count > 0) views.push_back(view_of({{"status", name}, {"count", std::to_string(count)}}));
  }
  return views;
}

void add_problems(View& card, const Run& run) {
  constexpr std::size_t shown_at_first = 5;  // report.css folds the rest away
  constexpr std::size_t most_shown = 100;
  const auto groups = group_results(run, {Status::unexpected, Status::flaky, Status::fixed, Status::known});
  GroupPatterns patterns(run);
  Views problems;
  for (std::size_t i = 0; i < std::min(groups.size(), most_shown); ++i) {
    problems.push_back(view_of({{"status", name_of(groups[i].status)},
                                {"count", std::to_string(groups[i].tests.size())},
                                {"group", groups[i].title},
                                {"tests", patterns.describe(groups[i])}}));
  }
  card.set("problems", problems);
  if (groups.size() > shown_at_first) card.set("folded", count_of(groups.size(), "cause"));
  if (groups.size() > most_shown) card.set("unlisted", count_of(groups.size() - most_shown, "more cause"));
}

Views fact_views(const Run& run) {
  Views facts;
  const auto add = [&](std::string_view term, std::string_view value) {
    if (!trimmed(value).empty()) facts.push_back(view_of({{"term", term}, {"value", value}}));
  };
  const Device& device = run.device;
  add("Vendor", device.vendor);
  add("Platform", device.platform);
  add("Platform version", device.platform_version);
  add("Device version", device.device_version);
  add("ICD loader", device.loader);
  for (const auto& [winsys, info] : device.winsys) {
    if (info.gl_renderer.empty()) continue;
    add(fmt::format("GL on {}", name_of(winsys)), fmt::format("{}, {}", info.gl_renderer, info.gl_version));
  }
  add("Started", run.started);
  add("Took", fmt::format("{:.1f} s", run.seconds));
  add("clgl", run.clgl_version);
  add("Extensions", fmt::to_string(fmt::join(device.extensions, " ")));
  return facts;
}

View card_view(const Run& run, std::size_t index, std::string_view title) {
  const auto [headline, headline_status] = sharing_headline(run);
  const Counts counts(run.tests);
  View card = view_of(
      {{"index", std::to_string(index)},
       {"title", title},
       {"name", run.device.name},
       {"driver", fmt::format("driver {}{}{}", run.device.driver_version, run.os.empty() ? "" : " on ", run.os)},
       {"headline", headline},
       {"headline_status", name_of(headline_status)},
       {"no_problems", counts[Status::passed] > 0 ? "No test that ran failed." : "Nothing was tested."}});
  card.set("window_systems", window_system_views(run.device));
  card.set("counts", count_views(counts));
  card.set("facts", fact_views(run));
  add_problems(card, run);
  Views notes;
  for (const auto& caveat : caveats(run)) notes.emplace_back(clean_text(caveat));
  card.set("caveats", notes);
  return card;
}

}  // namespace

void write_html_report(std::span<const Run> runs, const fs::path& file, std::span<const bench::Record> benchmarks) {
  const auto titles = run_titles(runs);
  Views cards;
  for (std::size_t i = 0; i < runs.size(); ++i) cards.push_back(card_view(runs[i], i, titles[i]));
  View page = view_of({{"subject", runs.empty()       ? "benchmarks"
                                   : runs.size() == 1 ? titles[0]
                                                      : count_of(runs.size(), "run")}});
  page.set("cards", cards);
  page.set("benchmarks", benchmark_section(benchmarks));
  page.set("has_runs", !runs.empty());
  page.set("data", page_data(runs));
  page.set("style", fmt::format("{}{}", embedded::report_css, embedded::benchmarks_css));
  page.set("script", fmt::format("{}{}{}{}{}", embedded::model_js, embedded::widgets_js, embedded::overview_js,
                                 embedded::tests_js, embedded::main_js));
  write_file(file, kainjow::mustache::mustache(std::string(embedded::report_mustache)).render(page));
}

}  // namespace clgl
