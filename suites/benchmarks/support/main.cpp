#include <fmt/format.h>

#include <algorithm>

#include "base/lists.hpp"
#include "benchmarks/support/measure.hpp"
#include "worker/supervisor.hpp"

namespace clgl::benchmarks {
namespace {

Benchmarks benchmarks_for(const protocol::Job& job) {
  Benchmarks all;
  for (const Winsys winsys : job.winsys) {
    add_acquire_benchmarks(all, winsys);
    add_frame_benchmarks(all, winsys);
    add_sync_benchmarks(all, winsys);
    add_creation_benchmarks(all, winsys);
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
    const auto name = bench::split_name(result.name);
    if (name.size > 0) seconds_for_one_[name.curve] = result.median_seconds() / static_cast<double>(name.size);
  }

  void require_bearable(const std::string& benchmark) {
    constexpr double longest_step = 5;
    const auto name = bench::split_name(benchmark);
    if (seconds_for_one_[name.curve] * static_cast<double>(name.size) > longest_step)
      throw Unsupported(fmt::format("too slow: one iteration would take over {} s", longest_step));
  }

 private:
  std::map<std::string, double> seconds_for_one_;
};

bench::Result run_one(const Benchmark& benchmark, Session& session, const protocol::Effort& effort, Pace& pace) {
  const std::string& name = benchmark.spec.name;
  try {
    if (effort.checks_data) pace.require_bearable(name);
    const auto trial = benchmark.prepare(session);
    if (effort.checks_data) trial->check();
    bench::Result result{.name = name, .timings = measure(*trial, effort)};
    pace.note(result);
    return result;
  } catch (const Unsupported& unsupported) {
    return {name, bench::State::unsupported, unsupported.what()};
  } catch (const gl::Unavailable& unavailable) {
    return {name, bench::State::unsupported, unavailable.what()};
  } catch (const std::exception& error) {
    return {name, bench::State::failed, error.what()};
  }
}

void run_named(const protocol::Job& job, Session& session) {
  Pace pace;
  for (const auto& benchmark : benchmarks_for(job)) {
    if (!contains(job.tests, benchmark.spec.name)) continue;
    worker::begin_test(benchmark.spec.name);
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
    protocol::TestsListed listed;
    for (const auto& benchmark : benchmarks::benchmarks_for(job)) listed.tests.push_back(benchmark.spec);
    worker::tell(listed);
  } else {
    benchmarks::run_named(job, session);
  }
  worker::tell(protocol::Done{});
  return 0;
}
