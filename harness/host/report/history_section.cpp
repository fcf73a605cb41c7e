#include "report/history_section.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "bench/units.hpp"
#include "embedded/history.mustache.hpp"
#include "report/view.hpp"

namespace clgl {
namespace {

View state_view(const CauseState& state, const DriverRelease& release, std::span<const Run> runs) {
  const Status failed = state.is_unlisted ? Status::unexpected : Status::known;
  const Status look = state.failing > 0 ? failed : state.is_clear ? Status::passed : Status::skipped;
  const std::string words = state.failing > 0 ? std::to_string(state.failing) : state.is_clear ? "0" : "?";
  return view_of({{"look", name_of(look)},
                  {"words", words},
                  {"version", release.version},
                  {"run", std::to_string(release.runs.back() - runs.data())}});
}

View causes_view(const History& history, std::span<const Run> runs) {
  Views versions;
  std::vector<std::ptrdiff_t> places;
  for (const auto& release : history.releases) {
    versions.emplace_back(clean_text(release.version));
    for (const Run* run : release.runs) places.push_back(run - runs.data());
  }
  Views causes;
  for (const auto& cause : history.causes) {
    Views states;
    for (std::size_t i = 0; i < cause.states.size(); ++i)
      states.push_back(state_view(cause.states[i], history.releases[i], runs));
    View& row = causes.emplace_back(
        view_of({{"title", cause.title}, {"harm", name_of(cause.harm)}, {"course", course_in_words(history, cause)}}));
    row.set("changed", !cause.events.empty());
    row.set("states", states);
  }
  View view = view_of({{"device", history.device},
                       {"runs", fmt::to_string(fmt::join(places, " "))},
                       {"columns", std::to_string(versions.size())}});
  view.set("versions", versions);
  view.set("causes", causes);
  return view;
}

// In a box of 100 by 24, on a log scale that spans at least a factor of 2, so that noise looks flat.
std::string spark_points(const BenchmarkLine& line) {
  std::vector<std::pair<double, double>> points;
  for (std::size_t i = 0; i < line.seconds.size(); ++i) {
    if (const auto& time = line.seconds[i])
      points.emplace_back(static_cast<double>(i) / static_cast<double>(line.seconds.size() - 1), std::log2(*time));
  }
  const auto [low, high] = std::ranges::minmax(points, {}, &std::pair<double, double>::second);
  const double middle = (low.second + high.second) / 2;
  const double span = std::max(high.second - low.second, 1.0);
  std::string text;
  for (const auto& [x, y] : points) text += fmt::format("{:.1f},{:.1f} ", 2 + 96 * x, 12 - 20 * (y - middle) / span);
  return text;
}

View benchmarks_view(const BenchmarkHistory& history) {
  Views versions;
  for (const auto& version : history.versions) versions.emplace_back(clean_text(version));
  Views lines;
  for (const auto& line : history.lines) {
    Views times;
    for (const auto& time : line.seconds) times.emplace_back(time ? bench::time_text(*time) : "-");
    lines.push_back(
        view_of({{"name", line.name}, {"points", spark_points(line)}, {"ratio", bench::ratio_text(line.ratio())}}));
    lines.back().set("times", times);
  }
  View view = view_of({{"device", history.device}});
  view.set("versions", versions);
  view.set("lines", lines);
  return view;
}

}  // namespace

std::string history_section(std::span<const Run> runs, std::span<const History> histories,
                            std::span<const BenchmarkHistory> benchmarks) {
  if (histories.empty() && benchmarks.empty()) return "";
  Views of_causes;
  for (const auto& history : histories) of_causes.push_back(causes_view(history, runs));
  Views of_benchmarks;
  for (const auto& history : benchmarks) of_benchmarks.push_back(benchmarks_view(history));
  View section("of_causes", of_causes);
  section.set("of_benchmarks", of_benchmarks);
  return rendered(embedded::history_mustache, section);
}

}  // namespace clgl
