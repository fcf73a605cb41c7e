#include "benchmarks/support/measure.hpp"

#include <benchmark/benchmark.h>

#include <chrono>

namespace clgl::benchmarks {
namespace {

// The runner writes the file, because a benchmark's repetitions come from several processes.
struct Collector final : benchmark::BenchmarkReporter {
  bool ReportContext(const Context&) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const auto& run : runs) {
      if (run.run_type == Run::RT_Iteration)
        timings.push_back(
            {static_cast<std::int64_t>(run.iterations), run.GetAdjustedRealTime(), run.GetAdjustedCPUTime()});
    }
  }

  std::vector<bench::Timing> timings;
};

// The first step can compile a kernel or commit memory, so the time counts from its end.
void warm_up(Trial& trial, std::chrono::duration<double> time) {
  trial.step();
  trial.finish_work();
  const auto start = std::chrono::steady_clock::now();
  do {
    trial.step();
    trial.finish_work();
  } while (std::chrono::steady_clock::now() - start < time);
}

void time_steps(Trial& trial, benchmark::State& state) {
  const int batch = trial.iterations_in_a_step();
  const bool leaves_work = trial.leaves_work();
  while (state.KeepRunningBatch(batch)) {
    trial.step();
    if (!leaves_work) continue;
    state.PauseTiming();
    trial.finish_work();
    state.ResumeTiming();
  }
}

}  // namespace

std::vector<bench::Timing> measure(Trial& trial, const protocol::Effort& effort) {
  warm_up(trial, std::chrono::duration<double>(effort.seconds / 4));

  std::exception_ptr failure;
  const auto run_steps = [&](benchmark::State& state) {
    try {
      if (failure) std::rethrow_exception(failure);
      time_steps(trial, state);
    } catch (const std::exception& error) {
      failure = std::current_exception();
      state.SkipWithError(error.what());
    }
  };
  // The work that is left can take ten times as long as what is timed.
  const double seconds = trial.leaves_work() ? effort.seconds / 10 : effort.seconds;
  benchmark::RegisterBenchmark("trial", run_steps)
      ->UseRealTime()
      ->Unit(benchmark::kSecond)
      ->MinTime(seconds)
      ->Repetitions(effort.repetitions)
      ->ReportAggregatesOnly(false);
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "trial");
  benchmark::ClearRegisteredBenchmarks();
  if (failure) std::rethrow_exception(failure);
  return collector.timings;
}

}  // namespace clgl::benchmarks
