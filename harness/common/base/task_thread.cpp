#include "base/task_thread.hpp"

namespace clgl {

TaskThread::TaskThread() : thread_([this] { serve(); }) {}

TaskThread::~TaskThread() {
  push({});
  thread_.join();
}

void TaskThread::push(std::packaged_task<void()> task) {
  const std::lock_guard lock(mutex_);
  tasks_.push(std::move(task));
  changed_.notify_one();  // under the lock, since MinGW can otherwise lose it
}

void TaskThread::serve() {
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
