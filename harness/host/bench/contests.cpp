#include "bench/contests.hpp"

#include <algorithm>

namespace clgl::bench {
namespace {

const Curve& shared_frames(const Curves& curves, const std::string& frame, Passage passage) {
  return curves[{
      .family = "Frame", .test_case = frame, .variant = "shared", .winsys = passage.winsys, .route = passage.route}];
}

}  // namespace

Ranking rank_routes(const Curves& curves, const std::string& frame, Winsys winsys) {
  std::vector<const Curve*> measured;
  for (const RouteName route : every_route) {
    const Curve& curve = shared_frames(curves, frame, {route, winsys});
    if (!curve.seconds.empty()) measured.push_back(&curve);
  }
  if (measured.empty()) return {};

  std::optional<std::uint64_t> largest;
  for (const auto& point : measured.front()->seconds) {
    if (std::ranges::all_of(measured, [&](const Curve* curve) { return curve->seconds.contains(point.first); }))
      largest = point.first;
  }
  if (!largest) return {};

  Ranking ranking{*largest, measured};
  std::ranges::stable_sort(ranking.quickest_first, {}, [&](const Curve* curve) { return curve->seconds.at(*largest); });
  for (const Curve* curve : measured) {
    if (curve->ties_with(*ranking.quickest_first.front(), *largest)) ranking.leaders.push_back(curve->series.route);
  }
  return ranking;
}

std::optional<std::uint64_t> Contest::sharing_wins_from() const {
  std::optional<std::uint64_t> from;
  for (const auto& [size, times] : by_size) {
    const bool sharing_wins = !times.is_tie && times.shared <= times.copied;
    from = sharing_wins ? std::optional(from.value_or(size)) : std::nullopt;
  }
  return from;
}

Contest contest_of(const Curves& curves, const std::string& frame, Winsys winsys) {
  const auto leaders = rank_routes(curves, frame, winsys).leaders;
  if (leaders.empty()) return {};
  Contest contest{leaders.front()};
  const Curve& shared = shared_frames(curves, frame, {contest.route, winsys});
  for (const auto* copy : curves.of_family("Frame", winsys)) {
    if (copy->series.variant == "shared" || copy->series.test_case != frame) continue;
    for (const auto& [size, seconds] : copy->seconds) {
      const bool is_beaten = contest.by_size.contains(size) && contest.by_size.at(size).copied < seconds;
      if (shared.seconds.contains(size) && !is_beaten)
        contest.by_size[size] = {shared.seconds.at(size), seconds, shared.ties_with(*copy, size)};
    }
  }
  return contest;
}

}  // namespace clgl::bench
