#include "runner/listing.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace clgl::runner {
namespace {

template <class Listed>
Listed listed_by(std::string_view program, std::span<const Winsys> window_systems, const protocol::Effort& effort) {
  // libglvnd loads the GL driver that this names as soon as a process starts.
  const Environment no_gl_driver{{"__GLX_VENDOR_LIBRARY_NAME", ""}};
  const protocol::Job job{
      .task = protocol::Task::list_tests, .winsys = {window_systems.begin(), window_systems.end()}, .effort = effort};
  const Reply reply = ask(job, no_gl_driver, default_patience, program);
  auto lists = reply.all<Listed>();
  if (lists.empty())
    throw UserError(fmt::format("{} gave no list: {}\n{}", program, reply.ending.message, reply.ending.details));
  return std::move(lists.front());
}

}  // namespace

Catalogue list_tests(std::span<const Winsys> window_systems) {
  return listed_by<protocol::TestsListed>(test_worker, window_systems, {}).tests;
}

bench::Specs list_benchmarks(std::span<const Winsys> window_systems, const protocol::Effort& effort) {
  return listed_by<protocol::BenchmarksListed>(bench_worker, window_systems, effort).benchmarks;
}

}  // namespace clgl::runner
