#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <queue>
#include <thread>

namespace clgl {

// A thread that runs what it is given, in order. It ends with this object, after the last task.
class TaskThread {
 public:
  TaskThread();
  ~TaskThread();

  template <class Task>
  std::future<void> start(Task task) {
    std::packaged_task<void()> packaged(std::move(task));
    auto done = packaged.get_future();
    push(std::move(packaged));
    return done;
  }

  // Waits for the task, and throws what it throws.
  template <class Task>
  void run(Task task) {
    start(std::move(task)).get();
  }

 private:
  void push(std::packaged_task<void()> task);
  void serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::queue<std::packaged_task<void()>> tasks_;  // an empty task ends the thread
  std::thread thread_;
};

}  // namespace clgl
