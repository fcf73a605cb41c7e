#include "worker/last_words.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

#include "intercept/calls.hpp"
#include "protocol/protocol.hpp"
#include "worker/pipes.hpp"

namespace clgl::worker {
namespace {

const std::uintptr_t main_thread = cl::native_thread();

constexpr std::uintptr_t no_thread = 0;
std::atomic<std::uintptr_t> reporting_thread{no_thread};

struct CallsInProgress {
  const char* own = "";
  const char* other = "";
  std::uintptr_t other_thread = main_thread;
};

CallsInProgress calls_in_progress() {
  CallsInProgress found;
  for (const auto& call : cl::thread_calls()) {
    const char* name = call.name;
    const std::uintptr_t thread = call.thread;
    if (name == nullptr) continue;
    if (thread == cl::native_thread()) {
      found.own = name;
    } else if (*found.other == '\0') {
      found.other = name;
      found.other_thread = thread;
    }
  }
  return found;
}

}  // namespace

void tell_dying_call() {
  const auto calls = calls_in_progress();
  std::array<char, 256> line{};
  std::snprintf(line.data(), line.size(), protocol::dying_format, calls.own, calls.other);
  write_events(line.data());
}

std::uintptr_t stuck_thread() { return calls_in_progress().other_thread; }

bool wait_for_turn_to_report() {
  if (reporting_thread == cl::native_thread()) return false;
  // Not for ever: the other's backtrace may need a lock that this thread holds.
  for (int waits = 0; waits < 300; ++waits) {
    auto expected = no_thread;
    if (reporting_thread.compare_exchange_strong(expected, cl::native_thread())) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  reporting_thread = cl::native_thread();
  return true;
}

void end_turn_to_report() { reporting_thread = no_thread; }

}  // namespace clgl::worker
