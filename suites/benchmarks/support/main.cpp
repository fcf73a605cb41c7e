#include <fmt/format.h>

#include "base/lists.hpp"
#include "benchmarks/support/measure.hpp"
#include "worker/supervisor.hpp"

namespace clgl::benchmarks {
namespace {

Benchmarks benchmarks_for(const protocol::Job& job) {
  Benchmarks all;
  for (const Winsys winsys : job.winsys) {
    for (const RouteName route : every_route) {
      const Passage passage{route, winsys};
      if (!passage.exists()) continue;
      add_acquire_benchmarks(all, passage);
      add_frame_benchmarks(all, passage);
      add_stream_benchmarks(all, passage);
      if (route == RouteName::gl_sharing) add_sync_benchmarks(all, winsys);
      add_creation_benchmarks(all, passage);
    }
  }
  add_frame_benchmarks(all, std::nullopt);
  add_creation_benchmarks(all, std::nullopt);
  add_fill_benchmarks(all);
  std::erase_if(all, [&](const Benchmark& each) { return job.effort.small_sizes_only && each.cost == Cost::large; });
  return all;
}

// A simulator would take minutes over the largest sizes, so each size is judged by the one before it.
class Pace {
 public:
  void note(const bench::Result& result) {
    if (result.size.value > 0)
      seconds_for_one_[result.series] = result.median_seconds() / static_cast<double>(result.size.value);
  }

  void require_bearable(const bench::Spec& benchmark) {
    constexpr double longest_step = 5;
    if (seconds_for_one_[benchmark.series] * static_cast<double>(benchmark.size.value) > longest_step)
      throw Unsupported(fmt::format("too slow: one iteration would take over {} s", longest_step));
  }

 private:
  std::map<bench::Series, double> seconds_for_one_;
};

bench::Result run_one(const Benchmark& benchmark, Session& session, const protocol::Effort& effort, Pace& pace) {
  const bench::Spec& spec = benchmark.spec;
  try {
    if (effort.checks_data) pace.require_bearable(spec);
    const auto trial = benchmark.prepare(session);
    if (effort.checks_data) trial->check();
    auto result = bench::result_for(spec);
    result.timings = measure(*trial, effort);
    pace.note(result);
    return result;
  } catch (const Unsupported& unsupported) {
    return bench::result_for(spec, bench::State::unsupported, unsupported.what());
  } catch (const gl::Unavailable& unavailable) {
    return bench::result_for(spec, bench::State::unsupported, unavailable.what());
  } catch (const std::exception& error) {
    return bench::result_for(spec, bench::State::failed, error.what());
  }
}

void run_named(const protocol::Job& job, Session& session) {
  Pace pace;
  for (const auto& benchmark : benchmarks_for(job)) {
    if (!contains(job.tests, benchmark.spec.name())) continue;
    worker::begin_test(benchmark.spec.name());
    const auto result = run_one(benchmark, session, job.effort, pace);
    worker::tell(protocol::Measured{result});
    if (result.state == bench::State::failed) return;  // the contexts may be ruined, so a new worker does the rest
  }
}

}  // namespace
}  // namespace clgl::benchmarks

int main(int argc, char** argv) {
  using namespace clgl;
  if (argc != 2 || std::string_view(argv[1]) != protocol::supervised_flag) {
    fmt::print(stderr, "Run `clgl bench`, which starts this program.\n");
    return 2;
  }
  const auto job = worker::accept_job();
  Session session(job.device, job.address.platform, job.address.device);
  if (job.task == protocol::Task::list_tests) {
    protocol::BenchmarksListed listed;
    for (const auto& benchmark : benchmarks::benchmarks_for(job)) listed.benchmarks.push_back(benchmark.spec);
    worker::tell(listed);
  } else {
    benchmarks::run_named(job, session);
  }
  worker::tell(protocol::Done{});
  return 0;
}
