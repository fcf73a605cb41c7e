#pragma once

#include <functional>

#include "runner/progress.hpp"
#include "runner/subject.hpp"

namespace clgl::runner {

// A run goes through all benchmarks several times, each time in new processes. So a benchmark's repetitions differ as
// much as two runs do, and a busy moment of the machine spoils one repetition of many benchmarks, not all of one.
struct BenchPlan {
  int rounds;
  protocol::Effort effort;
  Seconds timeout = default_patience;  // for one benchmark in one round
};

inline constexpr BenchPlan full_plan{9, {.seconds = 0.015}};
inline constexpr BenchPlan quick_plan{2, {.small_sizes_only = true, .repetitions = 3, .seconds = 0.001}};

struct Measurements {
  std::vector<bench::Result> results;
  std::vector<std::string> deaths;  // of workers outside any benchmark, each cause once
};

// One worker at a time, so that it is alone on the device. A crash or a hang fails one benchmark. An interrupted run
// gives the repetitions that it has.
Measurements run_benchmarks(const Subject& subject, const bench::Specs& benchmarks, const BenchPlan& plan,
                            const ShowProgress& show_progress);

}  // namespace clgl::runner
