#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "cl/hooks.hpp"

namespace clgl::cl {

// Which OpenCL call each thread is in. A signal handler may read it, so it takes no locks.
struct ThreadCall {
  std::atomic<bool> taken{false};
  std::atomic<const char*> name{nullptr};
  std::atomic<std::uintptr_t> thread{0};  // as native_thread() gives it
};

std::span<const ThreadCall> thread_calls();
std::uintptr_t native_thread();

// From now on `listener`, unless null, is told of each call as it begins, on the calling thread.
void listen_to_calls(void (*listener)(const char* name));

// From now on `listener` is called, on the calling thread, after each call in which a driver may start its compiler.
void listen_to_compiler_starts(void (*listener)());

}  // namespace clgl::cl
