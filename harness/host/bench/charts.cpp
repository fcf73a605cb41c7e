#include "bench/charts.hpp"

#include <algorithm>
#include <utility>

#include "bench/contests.hpp"

namespace clgl::bench {
namespace {

void add_line(std::vector<Chart>& charts, std::size_t record, const Curve& curve) {
  if (curve.seconds.size() < 2 || curve.seconds.contains(0)) return;
  Series series = curve.series;
  std::string way = std::exchange(series.variant, {});
  if (const RouteName route = std::exchange(series.route, RouteName::gl_sharing); route != RouteName::gl_sharing)
    way += " by " + std::string(name_of(route));
  const Line line{record, way, curve.seconds};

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
      if (!contest.by_size.empty()) chart.crossovers.push_back({i, contest.sharing_wins_from()});
    }
  }
  std::stable_partition(charts.begin(), charts.end(), [](const Chart& chart) { return !chart.crossovers.empty(); });
  return charts;
}

}  // namespace clgl::bench
