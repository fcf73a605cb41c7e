#include "intercept/calls.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace clgl::cl {
namespace {

std::array<ThreadCall, 128> call_slots;
std::atomic<void (*)(const char*)> call_listener{nullptr};
std::atomic<void (*)()> compiler_listener{nullptr};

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

const char* note_call(const char* name) {
  if (const auto listener = call_listener.load(std::memory_order_relaxed)) listener(name);
  if (held_slot == nullptr) held_slot = take_slot();
  return held_slot->name.exchange(name, std::memory_order_relaxed);
}

bool may_start_compiler(std::string_view call) {
  static constexpr std::array<std::string_view, 5> calls{"clGetPlatformIDs", "clGetDeviceIDs", "clCreateContext",
                                                         "clCreateContextFromType", "clBuildProgram"};
  return std::ranges::find(calls, call) != calls.end();
}

void note_return(const char* outer) {
  const auto listener = compiler_listener.load(std::memory_order_relaxed);
  if (listener != nullptr && may_start_compiler(held_slot->name.load(std::memory_order_relaxed))) listener();
  held_slot->name.store(outer, std::memory_order_relaxed);
  if (outer == nullptr) std::exchange(held_slot, nullptr)->taken.store(false, std::memory_order_release);
}

// The linker takes this file only into a program that asks for thread_calls().
[[maybe_unused]] const bool calls_are_noted = [] {
  hooks.began = note_call;
  hooks.ended = note_return;
  return true;
}();

}  // namespace

std::span<const ThreadCall> thread_calls() { return call_slots; }

void listen_to_calls(void (*listener)(const char* name)) { call_listener = listener; }

void listen_to_compiler_starts(void (*listener)()) { compiler_listener = listener; }

std::uintptr_t native_thread() {
#ifdef _WIN32
  return GetCurrentThreadId();
#else
  return (std::uintptr_t)pthread_self();  // an integer on Linux, a pointer on macOS
#endif
}

}  // namespace clgl::cl
