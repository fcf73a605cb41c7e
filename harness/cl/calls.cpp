#include "cl/calls.hpp"

#include <array>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace clgl::cl {
namespace {

std::array<ThreadCall, 128> call_slots;
thread_local const char* last_call_name = "OpenCL";

// A thread holds a slot only during a call, because MinGW frees a thread's variables before it runs their destructors.
thread_local ThreadCall* held_slot = nullptr;
thread_local ThreadCall unlisted_slot;  // for a thread that finds no slot free

ThreadCall* take_slot() {
  for (auto& slot : call_slots) {
    if (slot.taken.load(std::memory_order_relaxed) || slot.taken.exchange(true, std::memory_order_acquire)) continue;
    slot.thread.store(native_thread(), std::memory_order_relaxed);
    return &slot;
  }
  return &unlisted_slot;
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
    : name_(name), outer_(held_slot != nullptr ? held_slot->name.load(std::memory_order_relaxed) : nullptr) {
  if (held_slot == nullptr) held_slot = take_slot();
  held_slot->name.store(name, std::memory_order_relaxed);
}

CallInProgress::~CallInProgress() {
  held_slot->name.store(outer_, std::memory_order_relaxed);
  if (outer_ == nullptr) std::exchange(held_slot, nullptr)->taken.store(false, std::memory_order_release);
  last_call_name = name_;
}

}  // namespace clgl::cl
