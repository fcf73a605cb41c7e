#include "support/threads.hpp"

#include <latch>

namespace clgl {

void on_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::latch all_ready(static_cast<std::ptrdiff_t>(count));
  std::vector<std::future<void>> threads(count);
  for (std::size_t index = 0; index < count; ++index) {
    threads[index] = std::async(std::launch::async, [&, index] {
      all_ready.arrive_and_wait();
      task(index);
    });
  }
  for (auto& thread : threads) thread.get();
}

Cases<ThreadGl> thread_arrangements() {
  return {{"no_context", ThreadGl::none, covers("THR-13")},
          {"shared_context", ThreadGl::shared, covers("THR-18")},
          {"unrelated_context", ThreadGl::unrelated, covers("THR-15")}};
}

TaskThread side_thread(ThreadGl arrangement, const gl::Context& main_context, Winsys winsys) {
  if (arrangement == ThreadGl::none) return TaskThread();
  return TaskThread(arrangement == ThreadGl::shared ? main_context.make_shared() : gl::make_context(winsys));
}

}  // namespace clgl
