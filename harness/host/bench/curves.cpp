#include "bench/curves.hpp"

#include <fmt/format.h>

#include "bench/statistics.hpp"
#include "bench/units.hpp"

namespace clgl::bench {

std::string size_text(std::string_view axis, std::uint64_t size) {
  return axis == "bytes" ? bytes_text(size) : std::string(trimmed(fmt::format("{} {}", size, axis)));
}

bool Curve::ties_with(const Curve& other, std::uint64_t size) const {
  const double ratio = seconds.at(size) / other.seconds.at(size);
  if (ratio < clear_lead && ratio > 1 / clear_lead) return true;
  if (repetitions.at(size).empty() || other.repetitions.at(size).empty()) return false;
  const auto interval = ratio_interval(repetitions.at(size), other.repetitions.at(size), 0.99);
  return interval && interval->low <= 1 && interval->high >= 1;
}

Curves::Curves(const Record& record) {
  for (const auto& result : record.results) {
    if (result.state != State::measured) continue;
    const auto [position, is_new] = positions_.emplace(result.series, curves_.size());
    if (is_new) curves_.push_back({result.series, result.size.axis});
    curves_[position->second].seconds[result.size.value] = result.median_seconds();
    curves_[position->second].repetitions[result.size.value] = result.samples();
  }
}

const Curve& Curves::operator[](const Series& series) const {
  static const Curve none;
  return positions_.contains(series) ? curves_[positions_.at(series)] : none;
}

std::vector<const Curve*> Curves::of_family(std::string_view family, std::optional<Winsys> winsys,
                                            RouteName route) const {
  std::vector<const Curve*> found;
  for (const auto& curve : curves_) {
    if (curve.series.family == family && curve.series.winsys == winsys && curve.series.route == route)
      found.push_back(&curve);
  }
  return found;
}

}  // namespace clgl::bench
