#include "bench/charts.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace clgl::bench {
namespace {

void add_line(std::vector<Chart>& charts, std::size_t record, const Curve& curve) {
  auto parts = nonempty_parts(curve.name, "/");
  if (parts.empty() || curve.seconds.size() < 2 || curve.seconds.contains(0)) return;
  std::string winsys;
  if (parts.size() > 1 && from_name<Winsys>(parts.back())) {
    winsys = parts.back();
    parts.pop_back();
  }
  const std::size_t in_subject = std::min<std::size_t>(parts[0] == "Frame"  ? 3
                                                       : parts[0] == "Fill" ? 2
                                                                            : 1,
                                                       parts.size());
  const auto subject = fmt::to_string(fmt::join(std::span(parts).first(in_subject), "/"));
  const Line line{record, fmt::to_string(fmt::join(std::span(parts).subspan(in_subject), "/")), curve.seconds};

  // What uses no GL is the floor on each window system's chart.
  bool placed = false;
  for (auto& chart : charts) {
    if (chart.subject != subject || chart.axis != curve.axis || (!winsys.empty() && chart.winsys != winsys)) continue;
    chart.lines.push_back(line);
    placed = true;
  }
  if (!placed) charts.push_back({subject, winsys, curve.axis, {line}});
}

bool names_a_winsys(const Curve& curve) {
  return from_name<Winsys>(curve.name.substr(curve.name.rfind('/') + 1)).has_value();
}

}  // namespace

std::vector<Chart> charts_of(std::span<const Record> records) {
  const std::vector<Curves> curves(records.begin(), records.end());
  std::vector<Chart> charts;
  for (const bool with_gl : {true, false}) {
    for (std::size_t i = 0; i < curves.size(); ++i) {
      for (const auto& curve : curves[i].all()) {
        if (names_a_winsys(curve) == with_gl) add_line(charts, i, curve);
      }
    }
  }
  for (auto& chart : charts) {
    for (std::size_t i = 0; i < curves.size(); ++i) {
      const auto contest = contest_of(curves[i], chart.subject, chart.winsys);
      if (!contest.by_size.empty()) chart.crossovers.push_back({i, contest.sharing_wins_from()});
    }
  }
  std::stable_partition(charts.begin(), charts.end(), [](const Chart& chart) { return !chart.crossovers.empty(); });
  return charts;
}

}  // namespace clgl::bench
