#include "bench/curves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/units.hpp"

namespace clgl::bench {

std::string size_text(std::string_view axis, std::uint64_t size) {
  return axis == "bytes" ? bytes_text(size) : std::string(trimmed(fmt::format("{} {}", size, axis)));
}

Curves::Curves(const Record& record) {
  for (const auto& result : record.results) {
    if (result.state != State::measured) continue;
    const auto [position, is_new] = positions_.emplace(result.series, curves_.size());
    if (is_new) curves_.push_back({result.series, result.size.axis});
    curves_[position->second].seconds[result.size.value] = result.median_seconds();
  }
}

const Curve& Curves::operator[](const Series& series) const {
  static const Curve none;
  return positions_.contains(series) ? curves_[positions_.at(series)] : none;
}

std::vector<const Curve*> Curves::of_family(std::string_view family, std::optional<Winsys> winsys) const {
  std::vector<const Curve*> found;
  for (const auto& curve : curves_) {
    if (curve.series.family == family && curve.series.winsys == winsys) found.push_back(&curve);
  }
  return found;
}

std::optional<std::uint64_t> Contest::sharing_wins_from() const {
  std::optional<std::uint64_t> from;
  for (auto point = by_size.rbegin(); point != by_size.rend() && point->second.shared < point->second.copied; ++point)
    from = point->first;
  return from;
}

Contest contest_of(const Curves& curves, const std::string& frame, Winsys winsys) {
  const Curve& shared = curves[{.family = "Frame", .test_case = frame, .variant = "shared", .winsys = winsys}];
  Contest contest;
  for (const auto* copy : curves.of_family("Frame", winsys)) {
    if (copy == &shared || copy->series.test_case != frame) continue;
    for (const auto& [size, seconds] : copy->seconds) {
      if (!shared.seconds.contains(size)) continue;
      auto& times = contest.by_size.emplace(size, Contest::Times{shared.seconds.at(size), seconds}).first->second;
      times.copied = std::min(times.copied, seconds);
    }
  }
  return contest;
}

}  // namespace clgl::bench
