#include "runner/display.hpp"

#ifdef __linux__
#include <dlfcn.h>

#include <csignal>
#include <future>
#include <thread>

#include "runner/interrupt.hpp"

namespace clgl::runner {
namespace {

constexpr std::chrono::milliseconds display_pause{100};

void* held_connection = nullptr;

// XCB is loaded by name, so that clgl starts on a machine without X. It brings no driver with it.
void connect_to_display() {
  sigset_t every_signal;
  sigfillset(&every_signal);
  pthread_sigmask(SIG_BLOCK, &every_signal, nullptr);  // a server that hangs up raises SIGPIPE

  void* xcb = dlopen("libxcb.so.1", RTLD_NOW);
  if (xcb == nullptr) return;
  const auto connect = reinterpret_cast<void* (*)(const char*, int*)>(dlsym(xcb, "xcb_connect"));
  const auto has_error = reinterpret_cast<int (*)(void*)>(dlsym(xcb, "xcb_connection_has_error"));
  // The command before this one may just have caused a reset.
  for (int tries_left = 5; tries_left > 0; --tries_left) {
    held_connection = connect(nullptr, nullptr);
    if (has_error(held_connection) == 0) return;
    std::this_thread::sleep_for(display_pause);
  }
}

}  // namespace

void hold_display(Seconds patience) {
  if (!environment_variable("DISPLAY")) return;
  // On a thread, because a server that has stopped never answers.
  static const std::future<void> tried = [] {
    std::packaged_task<void()> task(connect_to_display);
    auto future = task.get_future();
    std::thread(std::move(task)).detach();
    return future;
  }();
  const auto deadline = Clock::now() + patience;
  while (tried.wait_for(display_pause) != std::future_status::ready && Clock::now() < deadline) {
    if (was_interrupted()) throw Interrupted();
  }
}

}  // namespace clgl::runner
#else
void clgl::runner::hold_display(Seconds) {}
#endif
