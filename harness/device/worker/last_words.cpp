#include "worker/last_words.hpp"

#include <array>
#include <cstdio>

#include "intercept/calls.hpp"
#include "protocol/protocol.hpp"

namespace clgl::worker {
namespace {

const std::uintptr_t main_thread = cl::native_thread();

// The calling thread's, or else any: a driver's own thread can crash on behalf of a call that waits for it.
const cl::ThreadCall* call_in_progress() {
  const cl::ThreadCall* found = nullptr;
  for (const auto& call : cl::thread_calls()) {
    if (call.name != nullptr && (found == nullptr || call.thread == cl::native_thread())) found = &call;
  }
  return found;
}

}  // namespace

void tell_dying_call() {
  const auto* call = call_in_progress();
  const char* name = call != nullptr ? call->name.load() : nullptr;
  std::array<char, 256> line{};
  std::snprintf(line.data(), line.size(), protocol::dying_format, name != nullptr ? name : "");
  write_all(protocol::event_descriptor, line.data());
}

std::uintptr_t stuck_thread() {
  const auto* call = call_in_progress();
  return call != nullptr ? call->thread.load() : main_thread;
}

}  // namespace clgl::worker
