#pragma once

#include "bench/record.hpp"

// A name that ends in a number, such as Acquire/buffer/glx/bytes:262144, is a point on a curve.
namespace clgl::bench {

// A size on an axis: "256 KiB", "16 objects".
std::string size_text(std::string_view axis, std::uint64_t size);

struct Curve {
  std::string name;
  std::string axis;
  std::map<std::uint64_t, double> seconds;  // the median at each size
};

// What was measured, in the record's order.
class Curves {
 public:
  explicit Curves(const Record& record);

  const std::vector<Curve>& all() const { return curves_; }
  // One with no points if there is none of that name.
  const Curve& operator[](const std::string& name) const;
  std::vector<const Curve*> matching(std::string_view glob) const;

 private:
  std::vector<Curve> curves_;
  std::map<std::string, std::size_t> positions_;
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

// `frame` is the start of the names, such as Frame/buffer/cl_to_gl.
Contest contest_of(const Curves& curves, std::string_view frame, std::string_view winsys);

}  // namespace clgl::bench
