#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <queue>

#include "fixture/traits.hpp"
#include "gl/context.hpp"

namespace clgl {

// Starts `task(0)` to `task(count - 1)` at the same moment, a thread each, and throws what the first of them threw.
void on_threads(std::size_t count, const std::function<void(std::size_t)>& task);

// Which GL context a second thread has, next to the one that OpenCL shares with.
enum class ThreadGl { none, shared, unrelated };
Cases<ThreadGl> thread_arrangements();

// A thread that runs what it is given, in order.
class SideThread {
 public:
  SideThread(ThreadGl arrangement, const gl::Context& main_context, Winsys winsys);
  ~SideThread();

  std::future<void> start(std::function<void()> task);
  void run(std::function<void()> task) { start(std::move(task)).get(); }

 private:
  void serve();

  std::unique_ptr<gl::Context> context_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::queue<std::packaged_task<void()>> tasks_;  // an empty task ends the thread
  std::thread thread_;
};

}  // namespace clgl
