#include "cl/calls.hpp"

#include <array>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace clgl::cl {
namespace {

std::array<ThreadCall, 128> call_slots;
thread_local const char* last_call_name = "OpenCL";

class SlotLease {
 public:
  SlotLease() {
    for (auto& candidate : call_slots) {
      if (candidate.taken.exchange(true)) continue;
      slot_ = &candidate;
      slot_->thread = native_thread();
      return;
    }
  }
  ~SlotLease() { slot_->taken = false; }

  ThreadCall& slot() { return *slot_; }

 private:
  ThreadCall unlisted_;  // for a thread that finds no slot free
  ThreadCall* slot_ = &unlisted_;
};

std::atomic<const char*>& this_threads_call() {
  thread_local SlotLease lease;
  return lease.slot().name;
}

}  // namespace

std::span<const ThreadCall> thread_calls() { return call_slots; }

std::uintptr_t native_thread() {
#ifdef _WIN32
  return GetCurrentThreadId();
#else
  return (std::uintptr_t)pthread_self();  // an integer on Linux, a pointer on macOS
#endif
}

const char* last_call() { return last_call_name; }

void set_last_call(const char* name) { last_call_name = name; }

CallInProgress::CallInProgress(const char* name)
    : name_(name), outer_(this_threads_call().load(std::memory_order_relaxed)) {
  this_threads_call().store(name, std::memory_order_relaxed);
}

CallInProgress::~CallInProgress() {
  this_threads_call().store(outer_, std::memory_order_relaxed);
  last_call_name = name_;
}

}  // namespace clgl::cl
