#include "bench/charts.hpp"

#include <algorithm>
#include <utility>

#include "bench/contests.hpp"

namespace clgl::bench {
namespace {

void add_line(std::vector<Chart>& charts, std::size_t record, const Curve& curve) {
  if (curve.seconds.size() < 2 || curve.seconds.contains(0)) return;
  Series series = curve.series;
  const Line line{record,
                  by_route(std::exchange(series.variant, {}), std::exchange(series.route, RouteName::gl_sharing)),
                  curve.seconds};

  // What uses no GL is the floor on each window system's chart.
  bool placed = false;
  for (auto& chart : charts) {
    if (chart.series.subject() != series.subject() || chart.axis != curve.axis ||
        (series.winsys && chart.series.winsys != series.winsys))
      continue;
    chart.lines.push_back(line);
    placed = true;
  }
  if (!placed) charts.push_back({series, curve.axis, {line}});
}

}  // namespace

std::string by_route(const std::string& words, RouteName route) {
  return route == RouteName::gl_sharing ? words : words + " by " + std::string(name_of(route));
}

std::vector<Chart> charts_of(std::span<const Record> records) {
  const std::vector<Curves> curves(records.begin(), records.end());
  std::vector<Chart> charts;
  for (const bool with_gl : {true, false}) {
    for (std::size_t i = 0; i < curves.size(); ++i) {
      for (const auto& curve : curves[i].all()) {
        if (curve.series.winsys.has_value() == with_gl) add_line(charts, i, curve);
      }
    }
  }
  for (auto& chart : charts) {
    if (chart.series.family != "Frame" || !chart.series.winsys) continue;
    for (std::size_t i = 0; i < curves.size(); ++i) {
      const auto contest = contest_of(curves[i], chart.series.test_case, *chart.series.winsys);
      if (!contest.by_size.empty()) chart.crossovers.push_back({i, contest.sharing_wins_from(), contest.route});
    }
  }
  std::stable_partition(charts.begin(), charts.end(), [](const Chart& chart) { return !chart.crossovers.empty(); });
  return charts;
}

std::vector<Chart> panels_of(const Chart& chart) {
  constexpr std::size_t most_lines = 4;
  std::map<std::size_t, std::vector<Line>> by_record;
  for (const auto& line : chart.lines) by_record[line.record].push_back(line);
  std::vector<Chart> panels;
  for (const auto& [record, lines] : by_record) {
    if (panels.empty() || panels.back().lines.size() + lines.size() > most_lines)
      panels.push_back({chart.series, chart.axis});
    Chart& panel = panels.back();
    panel.lines.insert(panel.lines.end(), lines.begin(), lines.end());
    for (const auto& crossover : chart.crossovers) {
      if (crossover.record == record) panel.crossovers.push_back(crossover);
    }
  }
  return panels;
}

}  // namespace clgl::bench
