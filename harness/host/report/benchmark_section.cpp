#include "report/benchmark_section.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/lists.hpp"
#include "bench/advice.hpp"
#include "bench/charts.hpp"
#include "bench/summary.hpp"
#include "bench/units.hpp"
#include "embedded/benchmarks.mustache.hpp"
#include "report/view.hpp"

namespace clgl {
namespace {

// A colour and a dash. There are as many as page/benchmarks.css has.
std::string line_class(std::size_t style) { return fmt::format("line-{}", style % 7); }

// Maps values to a stretch of the chart's viewBox.
struct LogScale {
  double least;
  double most;
  double from;
  double to;

  std::string operator()(double value) const {
    return fmt::format("{:.1f}", std::lerp(from, to, std::log(value / least) / std::log(most / least)));
  }
};

// Draws the panels of one chart on the same axes, so that they can be held against each other.
class Plot {
 public:
  explicit Plot(const bench::Chart& chart) : chart_(chart) {
    std::set<double> times;
    for (const auto& line : chart.lines) {
      append_if_new(methods_, line.method);
      for (const auto& [size, seconds] : line.seconds) {
        sizes_.insert(size);
        times.insert(seconds);
      }
    }
    first_decade_ = static_cast<int>(std::floor(std::log10(*times.begin())));
    last_decade_ = static_cast<int>(std::floor(std::log10(*times.rbegin()))) + 1;
    x_ = {static_cast<double>(*sizes_.begin()), static_cast<double>(*sizes_.rbegin()), 66, 392};
    y_ = {std::pow(10, first_decade_), std::pow(10, last_decade_), 226, 10};
  }

  View view(const bench::Chart& panel, std::span<const std::string> titles) const {
    const auto& winsys = chart_.series.winsys;
    View view = view_of({{"subject", chart_.series.subject()},
                         {"winsys", winsys ? name_of(*winsys) : ""},
                         {"device", is_of_one_record(panel) ? titles[panel.lines.front().record] : ""}});
    view.set("size_ticks", size_ticks());
    view.set("time_ticks", time_ticks());
    view.set("lines", lines(panel, titles));
    view.set("crossovers", crossovers(panel, titles));
    return view;
  }

 private:
  static bool is_of_one_record(const bench::Chart& panel) {
    return panel.lines.front().record == panel.lines.back().record;
  }

  std::string x(std::uint64_t size) const { return x_(static_cast<double>(size)); }

  std::string size_label(std::uint64_t size) const {
    const bool is_frame = chart_.series.family == "Frame" && !chart_.series.test_case.empty();
    return is_frame ? bench::frame_text(size) : bench::size_text(chart_.axis, size);
  }

  Views size_ticks() const {
    constexpr std::size_t most_ticks = 6;
    const std::size_t step = (sizes_.size() + most_ticks - 1) / most_ticks;
    Views ticks;
    std::size_t position = 0;
    for (const auto size : sizes_) {
      if (position++ % step == 0) ticks.push_back(view_of({{"x", x(size)}, {"label", size_label(size)}}));
    }
    return ticks;
  }

  Views time_ticks() const {
    Views ticks;
    for (int decade = first_decade_; decade <= last_decade_; ++decade)
      ticks.push_back(view_of({{"y", y_(std::pow(10, decade))}, {"label", bench::time_text(std::pow(10, decade))}}));
    return ticks;
  }

  Views lines(const bench::Chart& panel, std::span<const std::string> titles) const {
    Views views;
    for (const auto& line : panel.lines) {
      const std::string name =
          titles[line.record] + (line.method.empty() ? "" : ", ") + std::string(trimmed(line.method));
      Views points;
      for (const auto& [size, seconds] : line.seconds) {
        const auto tip = fmt::format("{}, {}: {}", name, size_label(size), bench::time_text(seconds));
        points.push_back(view_of({{"x", x(size)}, {"y", y_(seconds)}, {"tip", tip}}));
      }
      // Where each record has a panel, a method looks the same in all of them.
      const bool by_method = is_of_one_record(panel) && !line.method.empty();
      const std::size_t method = std::ranges::find(methods_, line.method) - methods_.begin();
      views.push_back(view_of({{"style", line_class(is_of_one_record(panel) ? method : views.size())},
                               {"name", by_method ? line.method : name}}));
      views.back().set("points", points);
    }
    return views;
  }

  Views crossovers(const bench::Chart& panel, std::span<const std::string> titles) const {
    Views views;
    for (const auto& [record, from, route] : panel.crossovers) {
      const auto verdict = from ? bench::by_route("sharing wins from " + size_label(*from), route)
                                : "sharing does not win at the largest size";
      views.push_back(view_of({{"title", titles[record]}, {"verdict", verdict}}));
      for (const auto& line : panel.lines) {
        if (from && line.record == record && line.method == bench::by_route("shared", route) &&
            line.seconds.contains(*from))
          views.back().set("ring", view_of({{"x", x(*from)}, {"y", y_(line.seconds.at(*from))}}));
      }
    }
    return views;
  }

  const bench::Chart& chart_;
  std::vector<std::string> methods_;
  std::set<std::uint64_t> sizes_;
  int first_decade_;
  int last_decade_;
  LogScale x_;
  LogScale y_;
};

// A table for each row of sizes, with the series that were measured at those.
Views median_tables(const bench::Record& record) {
  const bench::Curves curves(record);
  std::map<std::vector<std::string>, Views> rows_by_sizes;
  std::vector<std::vector<std::string>> order;
  for (const auto& curve : curves.all()) {
    std::vector<std::string> sizes;
    Views times;
    for (const auto& [size, seconds] : curve.seconds) {
      sizes.push_back(size > 0 ? clean_text(bench::size_text(curve.axis, size)) : "time");
      times.emplace_back(bench::time_text(seconds));
    }
    append_if_new(order, sizes);
    rows_by_sizes[sizes].emplace_back(view_of({{"name", curve.series.name()}})).set("times", times);
  }
  Views tables;
  for (const auto& sizes : order)
    tables.emplace_back("sizes", Views(sizes.begin(), sizes.end())).set("rows", rows_by_sizes[sizes]);
  return tables;
}

View record_card(const bench::Record& record, std::string_view title) {
  View card = view_of({{"title", title}, {"counts", bench::counts_text(record)}});
  card.set("tables", median_tables(record));
  Views advice;
  for (const auto& line : bench::advice(record)) advice.emplace_back(clean_text(line));
  card.set("advice", advice);
  Views facts;
  for (const auto& [term, value] : record.context) {
    if (!value.empty()) facts.push_back(view_of({{"term", term}, {"value", value}}));
  }
  card.set("facts", facts);
  return card;
}

}  // namespace

std::string benchmark_section(std::span<const bench::Record> records) {
  if (records.empty()) return "";
  const auto titles = bench::titles_of(records);
  Views cards;
  for (std::size_t i = 0; i < records.size(); ++i) cards.push_back(record_card(records[i], titles[i]));
  Views charts;
  for (const auto& chart : bench::charts_of(records)) {
    const Plot plot(chart);
    for (const auto& panel : bench::panels_of(chart)) charts.push_back(plot.view(panel, titles));
  }
  View section("cards", cards);
  section.set("charts", charts);
  return rendered(embedded::benchmarks_mustache, section);
}

}  // namespace clgl
