#include "reference/layer/background.hpp"

#include <condition_variable>
#include <mutex>
#include <queue>
#include <thread>
#include <utility>

namespace clgl::reference {
namespace {

// Its threads never end, because MinGW can lose a new thread's work if another is detached while it is ending.
class Background {
 public:
  void start(std::packaged_task<void()> task) {
    const std::scoped_lock lock(mutex_);
    if (tasks_.size() >= idle_threads_) {
      std::thread([this] { serve(); }).detach();
      ++idle_threads_;
    }
    tasks_.push(std::move(task));
    posted_.notify_one();
  }

 private:
  void serve() {
    for (std::unique_lock lock(mutex_);; ++idle_threads_) {
      posted_.wait(lock, [this] { return !tasks_.empty(); });
      auto task = std::move(tasks_.front());
      tasks_.pop();
      --idle_threads_;
      lock.unlock();
      std::exchange(task, {})();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::queue<std::packaged_task<void()>> tasks_;
  std::size_t idle_threads_ = 0;
};

}  // namespace

void in_background(std::packaged_task<void()> task) {
  static Background& background = *new Background;
  background.start(std::move(task));
}

}  // namespace clgl::reference
