#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalogue/needs.hpp"

namespace clgl::bench {

// In a name it reads bytes:262144. A value of 0 means that there is none.
struct Quantity {
  std::string axis;
  std::uint64_t value = 0;

  auto operator<=>(const Quantity&) const = default;
};

// What the benchmarks that differ only in size have in common. Any field but the family may be empty.
struct Series {
  std::string family;     // Frame
  std::string test_case;  // the work: buffer/cl_to_gl
  Quantity parameter;     // of the work, and the same at each size: pattern:4
  std::string variant;    // one of the ways to do it, which are held against each other: shared
  std::optional<Winsys> winsys;
  RouteName route = RouteName::gl_sharing;  // also of what shares nothing

  // Family[/case][/parameter]
  std::string subject() const;
  // Family[/case][/parameter][/variant][/winsys], after the route's prefix
  std::string name() const;

  auto operator<=>(const Series&) const = default;
};

// What a benchmark declares, and so what is known of it before it runs.
struct Spec {
  Series series;
  Quantity size;
  std::vector<Need> needs;

  // The series' name, and then any size.
  std::string name() const;
};
using Specs = std::vector<Spec>;

// One repetition. The times are for one iteration.
struct Timing {
  std::int64_t iterations = 0;
  double seconds = 0;
  double cpu_seconds = 0;
};

enum class State { measured, unsupported, failed, absent };
constexpr std::array<std::string_view, 4> names_of(State) { return {"measured", "unsupported", "failed", "absent"}; }

struct Result {
  std::string name;
  State state = State::measured;
  std::string reason;  // why it was not measured
  std::vector<Timing> timings;
  std::optional<double> aggregate_seconds;  // all that a file without its repetitions gives
  Series series;
  Quantity size;

  std::vector<double> samples() const;
  double median_seconds() const;
};

// Of at least one.
double median(std::vector<double> samples);

// With no timings yet.
Result result_for(const Spec& spec, State state = State::measured, std::string reason = {});

}  // namespace clgl::bench
