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
    const auto [curve, axis, size] = split_name(result.name);
    const auto [position, is_new] = positions_.emplace(curve, curves_.size());
    if (is_new) curves_.push_back({curve, axis});
    curves_[position->second].seconds[size] = result.median_seconds();
  }
}

const Curve& Curves::operator[](const std::string& name) const {
  static const Curve none;
  return positions_.contains(name) ? curves_[positions_.at(name)] : none;
}

std::vector<const Curve*> Curves::matching(std::string_view glob) const {
  std::vector<const Curve*> found;
  for (const auto& curve : curves_) {
    if (matches_glob(glob, curve.name)) found.push_back(&curve);
  }
  return found;
}

std::optional<std::uint64_t> Contest::sharing_wins_from() const {
  std::optional<std::uint64_t> from;
  for (auto point = by_size.rbegin(); point != by_size.rend() && point->second.shared < point->second.copied; ++point)
    from = point->first;
  return from;
}

Contest contest_of(const Curves& curves, std::string_view frame, std::string_view winsys) {
  const Curve& shared = curves[fmt::format("{}/shared/{}", frame, winsys)];
  Contest contest;
  for (const auto* copy : curves.matching(fmt::format("{}/copy_*/{}", frame, winsys))) {
    for (const auto& [size, seconds] : copy->seconds) {
      if (!shared.seconds.contains(size)) continue;
      auto& times = contest.by_size.emplace(size, Contest::Times{shared.seconds.at(size), seconds}).first->second;
      times.copied = std::min(times.copied, seconds);
    }
  }
  return contest;
}

}  // namespace clgl::bench
