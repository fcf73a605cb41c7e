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

SideThread::SideThread(ThreadGl arrangement, const gl::Context& main_context, Winsys winsys) {
  if (arrangement == ThreadGl::shared) context_ = main_context.make_shared();
  if (arrangement == ThreadGl::unrelated) context_ = gl::make_context(winsys);
  thread_ = std::thread([this] { serve(); });
}

SideThread::~SideThread() {
  {
    const std::lock_guard lock(mutex_);
    tasks_.emplace();
  }
  changed_.notify_one();
  thread_.join();
}

std::future<void> SideThread::start(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  changed_.notify_one();
  return tasks_.emplace(std::move(task)).get_future();
}

void SideThread::serve() {
  std::optional<gl::Bound> bound;
  if (context_) bound.emplace(*context_);
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !tasks_.empty(); });
    auto task = std::move(tasks_.front());
    tasks_.pop();
    lock.unlock();
    if (!task.valid()) return;
    task();
  }
}

}  // namespace clgl
