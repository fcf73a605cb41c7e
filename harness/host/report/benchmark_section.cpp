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

// As many as page/benchmarks.css has.
std::string colour_class(std::size_t record) { return fmt::format("device-{}", record % 6); }
std::string dash_class(std::size_t method) { return fmt::format("method-{}", method % 5); }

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

  View view(std::span<const std::string> titles) const {
    const auto& winsys = chart_.series.winsys;
    View view = view_of({{"subject", chart_.series.subject()}, {"winsys", winsys ? name_of(*winsys) : ""}});
    view.set("size_ticks", size_ticks());
    view.set("time_ticks", time_ticks());
    view.set("methods", legend());
    view.set("lines", lines(titles));
    view.set("crossovers", crossovers(titles));
    return view;
  }

 private:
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

  Views legend() const {
    Views entries;
    for (const auto& method : methods_)
      entries.push_back(view_of({{"dash", dash_class(entries.size())}, {"method", method}}));
    return entries;
  }

  Views lines(std::span<const std::string> titles) const {
    Views views;
    for (const auto& line : chart_.lines) {
      Views points;
      for (const auto& [size, seconds] : line.seconds) {
        const auto tip = fmt::format("{}, {}, {}: {}", titles[line.record], line.method, size_label(size),
                                     bench::time_text(seconds));
        points.push_back(view_of({{"x", x(size)}, {"y", y_(seconds)}, {"tip", tip}}));
      }
      const auto method = std::find(methods_.begin(), methods_.end(), line.method) - methods_.begin();
      views.push_back(view_of({{"colour", colour_class(line.record)}, {"dash", dash_class(method)}}));
      views.back().set("points", points);
    }
    return views;
  }

  Views crossovers(std::span<const std::string> titles) const {
    Views views;
    for (const auto& [record, from] : chart_.crossovers) {
      const auto verdict = from ? "sharing wins from " + size_label(*from) : "copying wins at the largest size";
      views.push_back(view_of({{"colour", colour_class(record)}, {"title", titles[record]}, {"verdict", verdict}}));
      for (const auto& line : chart_.lines) {
        if (from && line.record == record && line.method == "shared" && line.seconds.contains(*from))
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

View record_card(const bench::Record& record, std::size_t index, std::string_view title) {
  View card = view_of({{"colour", colour_class(index)},
                       {"title", title},
                       {"counts", bench::counts_text(record)},
                       {"medians", bench::medians_text(record)}});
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
  for (std::size_t i = 0; i < records.size(); ++i) cards.push_back(record_card(records[i], i, titles[i]));
  Views charts;
  for (const auto& chart : bench::charts_of(records)) charts.push_back(Plot(chart).view(titles));
  View section("cards", cards);
  section.set("charts", charts);
  return kainjow::mustache::mustache(std::string(embedded::benchmarks_mustache)).render(section);
}

}  // namespace clgl
