#pragma once

#include <atomic>
#include <cstdint>
#include <span>

namespace clgl::cl {

// Which OpenCL call each thread is in. A signal handler may read it, so it takes no locks.
struct ThreadCall {
  std::atomic<bool> taken{false};
  std::atomic<const char*> name{nullptr};
  std::atomic<std::uintptr_t> thread{0};  // as native_thread() gives it
};

std::span<const ThreadCall> thread_calls();
std::uintptr_t native_thread();

// The call that this thread made last, so that an error can name it.
const char* last_call();
void set_last_call(const char* name);

class CallInProgress {
 public:
  explicit CallInProgress(const char* name);
  CallInProgress(const CallInProgress&) = delete;
  CallInProgress& operator=(const CallInProgress&) = delete;
  ~CallInProgress();

 private:
  const char* name_;
  const char* outer_;  // a callback can run inside another call
};

}  // namespace clgl::cl
