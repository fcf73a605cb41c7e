#include "runner/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "base/descriptors.hpp"

namespace clgl::runner {
namespace {

std::size_t affordable_threads(std::size_t wanted) {
  constexpr std::size_t descriptors_each = 20;  // a libuv loop, both ends of five pipes, and some files
  return std::max<std::size_t>(free_descriptors(wanted * descriptors_each) / descriptors_each, 1);
}

}  // namespace

void in_parallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next{0};
  const auto take_tasks = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> running(affordable_threads(std::min(count, threads)));
  for (auto& thread : running) thread = std::async(std::launch::async, take_tasks);
  for (auto& thread : running) thread.get();
}

}  // namespace clgl::runner
