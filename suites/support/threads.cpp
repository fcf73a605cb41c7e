#include "support/threads.hpp"

#include <atomic>

namespace clgl {

void on_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> ready{0};  // MinGW 12's std::latch can miss its wake-up
  std::vector<std::future<void>> threads(count);
  for (std::size_t index = 0; index < count; ++index) {
    threads[index] = std::async(std::launch::async, [&, index] {
      for (++ready; ready < count;) std::this_thread::yield();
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

gl::Thread side_thread(ThreadGl arrangement, const gl::Context& main_context, Winsys winsys) {
  if (arrangement == ThreadGl::none) return gl::Thread();
  return gl::Thread(arrangement == ThreadGl::shared ? main_context.make_shared() : gl::make_context(winsys));
}

}  // namespace clgl
