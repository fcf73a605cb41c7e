#pragma once

#include "bench/record.hpp"

// The benchmarks of one series are the points of a curve.
namespace clgl::bench {

// A size on an axis: "256 KiB", "16 objects".
std::string size_text(std::string_view axis, std::uint64_t size);

struct Curve {
  Series series;
  std::string axis;
  std::map<std::uint64_t, double> seconds;  // the median at each size
  std::map<std::uint64_t, std::vector<double>> repetitions;

  // Whether noise can explain how the two differ at this size.
  bool ties_with(const Curve& other, std::uint64_t size) const;
};

// Medians that are closer than this factor are no ground for advice.
inline constexpr double clear_lead = 1.1;

// What was measured, in the record's order.
class Curves {
 public:
  explicit Curves(const Record& record);

  const std::vector<Curve>& all() const { return curves_; }
  // One with no points if there is none for the series.
  const Curve& operator[](const Series& series) const;
  std::vector<const Curve*> of_family(std::string_view family, std::optional<Winsys> winsys,
                                      RouteName route = RouteName::gl_sharing) const;

 private:
  std::vector<Curve> curves_;
  std::map<Series, std::size_t> positions_;
};

}  // namespace clgl::bench
