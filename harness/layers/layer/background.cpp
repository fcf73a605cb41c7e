#include "layer/background.hpp"

#include <deque>
#include <utility>
#include <vector>

#include "base/task_thread.hpp"

namespace clgl::reference {
namespace {

// Its threads never end, because MinGW can lose a new thread's work if another is detached while it is ending.
class Background {
 public:
  void start(std::packaged_task<void()> task) {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(&threads_.emplace_back());
    TaskThread* thread = idle_.back();
    idle_.pop_back();
    thread->start([this, thread, work = std::move(task)]() mutable {
      std::exchange(work, {})();
      const std::scoped_lock returning(mutex_);
      idle_.push_back(thread);
    });
  }

 private:
  std::mutex mutex_;
  std::deque<TaskThread> threads_;
  std::vector<TaskThread*> idle_;
};

}  // namespace

void in_background(std::packaged_task<void()> task) {
  static Background& background = *new Background;
  background.start(std::move(task));
}

}  // namespace clgl::reference
