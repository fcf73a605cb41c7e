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
};

// What was measured, in the record's order.
class Curves {
 public:
  explicit Curves(const Record& record);

  const std::vector<Curve>& all() const { return curves_; }
  // One with no points if there is none for the series.
  const Curve& operator[](const Series& series) const;
  std::vector<const Curve*> of_family(std::string_view family, std::optional<Winsys> winsys) const;

 private:
  std::vector<Curve> curves_;
  std::map<Series, std::size_t> positions_;
};

// Sharing against the quickest way of copying, for one kind of frame.
struct Contest {
  struct Times {
    double shared;
    double copied;
  };
  std::map<std::uint64_t, Times> by_size;

  // The size from which sharing is quicker at each size measured.
  std::optional<std::uint64_t> sharing_wins_from() const;
};

// `frame` is a case of the family Frame, such as buffer/cl_to_gl.
Contest contest_of(const Curves& curves, const std::string& frame, Winsys winsys);

}  // namespace clgl::bench
