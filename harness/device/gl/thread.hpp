#pragma once

#include "base/task_thread.hpp"
#include "gl/context.hpp"

namespace clgl::gl {

// A thread for tasks, with a GL context of its own or none.
class Thread : public TaskThread {
 public:
  explicit Thread(std::unique_ptr<Context> context = nullptr) : context_(std::move(context)) {
    if (context_) run([this] { bound_.emplace(*context_); });
  }
  ~Thread() {
    start([this] { bound_.reset(); }).wait();
  }

 private:
  std::unique_ptr<Context> context_;
  std::optional<Bound> bound_;
};

}  // namespace clgl::gl
