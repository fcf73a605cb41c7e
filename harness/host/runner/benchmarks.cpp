#include "runner/benchmarks.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"
#include "runner/interrupt.hpp"

namespace clgl::runner {
namespace {

class Rounds {
 public:
  Rounds(const Subject& subject, const bench::Specs& benchmarks, const BenchPlan& plan,
         const ShowProgress& show_progress)
      : subject_(subject), benchmarks_(benchmarks), plan_(plan), show_progress_(show_progress) {
    for (const auto& benchmark : benchmarks) {
      const auto reason = reason_to_skip(benchmark.needs, subject.device, benchmark.series.winsys);
      results_[benchmark.name()] = bench::result_for(
          benchmark, reason ? bench::State::unsupported : bench::State::measured, reason.value_or(""));
    }
  }

  // What has failed, or turned out unsupported, is left out of later rounds.
  void run(int round) {
    std::map<std::optional<Winsys>, std::vector<std::string>> names_by_winsys;
    progress_.total = progress_.done;
    for (const auto& benchmark : benchmarks_) {
      if (results_[benchmark.name()].state != bench::State::measured) continue;
      names_by_winsys[benchmark.series.winsys].push_back(benchmark.name());
      progress_.total += plan_.rounds - round;
    }
    for (const auto& [winsys, names] : names_by_winsys) {
      auto job = subject_.job(protocol::Task::run_tests);
      if (winsys) job.winsys = {*winsys};
      job.tests = names;
      job.effort = plan_.effort;
      job.effort.checks_data = round == 0;
      while (!job.tests.empty()) run_in_one_worker(job, subject_.environment_for(winsys));
    }
  }

  // In the catalogue's order, without those that an interruption kept from starting.
  Measurements results() const {
    std::vector<bench::Result> ordered;
    for (const auto& benchmark : benchmarks_) {
      const auto& result = results_.at(benchmark.name());
      if (result.state != bench::State::measured || !result.timings.empty()) ordered.push_back(result);
    }
    return {ordered, deaths_};
  }

 private:
  // Goes on for as long as the worker lives, and takes the benchmarks that it began off the job.
  void run_in_one_worker(protocol::Job& job, const Environment& environment) {
    Worker worker(job, environment, bench_worker);
    const std::size_t waiting = job.tests.size();
    std::optional<std::string> running;
    while (const auto event = worker.next_event(running ? plan_.timeout : default_patience)) {
      if (const auto* began = std::get_if<protocol::Began>(&*event)) {
        running = began->test;
        std::erase(job.tests, began->test);
        worker.proceed();
      } else if (const auto* measured = std::get_if<protocol::Measured>(&*event)) {
        running.reset();
        take(measured->result);
      }
    }
    const Ending& ending = worker.ending();
    if (running) {
      fail(*running, ending.message);
    } else if (job.tests.size() == waiting) {
      for (const auto& name : job.tests)
        fail(name, fmt::format("the worker ran no benchmark: {}\n{}", ending.message, ending.details));
      job.tests.clear();
    } else if (is_failure(ending.outcome)) {
      append_if_new(deaths_, ending.message);
    }
  }

  void fail(const std::string& name, const std::string& reason) {
    const auto& known = results_.at(name);
    take({.name = name, .state = bench::State::failed, .reason = reason, .series = known.series, .size = known.size});
  }

  void take(const bench::Result& part) {
    auto& result = results_.at(part.name);
    const bool worked_before = !result.timings.empty();
    result.timings.insert(result.timings.end(), part.timings.begin(), part.timings.end());
    if (part.state != bench::State::measured) result = part;
    if (part.state == bench::State::unsupported && worked_before) {
      result.state = bench::State::failed;
      result.reason = "it worked in an earlier round, and now: " + part.reason;
    }
    ++progress_.done;
    show_progress_(progress_);
  }

  const Subject& subject_;
  const bench::Specs& benchmarks_;
  const BenchPlan& plan_;
  const ShowProgress& show_progress_;
  std::map<std::string, bench::Result> results_;
  std::vector<std::string> deaths_;
  Progress progress_;
};

}  // namespace

Measurements run_benchmarks(const Subject& subject, const bench::Specs& benchmarks, const BenchPlan& plan,
                            const ShowProgress& show_progress) {
  Rounds rounds(subject, benchmarks, plan, show_progress);
  try {
    for (int round = 0; round < plan.rounds; ++round) rounds.run(round);
  } catch (const Interrupted&) {
    return rounds.results();
  }
  return rounds.results();
}

}  // namespace clgl::runner
