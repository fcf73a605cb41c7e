#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/names.hpp"

namespace clgl::bench {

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

  std::vector<double> samples() const;
  double median_seconds() const;
};

// Of at least one.
double median(std::vector<double> samples);

struct CurveName {
  std::string curve;  // Acquire/buffer/glx
  std::string axis;   // bytes
  std::uint64_t size = 0;
};

// A name with no number at its end is all `curve`, and has size 0.
CurveName split_name(std::string_view name);

}  // namespace clgl::bench
