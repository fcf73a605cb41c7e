#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

#include "worker/last_words.hpp"
#include "worker/pipes.hpp"

namespace clgl::worker {
namespace {

constexpr int report_signal = SIGUSR2;
std::atomic<bool> reported{false};

// Libraries go by file name alone, so that a result holds no path of this machine.
void print_backtrace() {
  std::array<void*, 40> frames{};
  const int count = backtrace(frames.data(), frames.size());
  write_all(STDERR_FILENO, "backtrace:\n");
  for (int i = 0; i < count; ++i) {
    Dl_info place{};
    const char* path = dladdr(frames[i], &place) != 0 ? place.dli_fname : "?";
    const char* slash = std::strrchr(path, '/');
    std::array<char, 256> line{};
    std::snprintf(line.data(), line.size(), "  %s+%#tx %.150s\n", slash != nullptr ? slash + 1 : path,
                  static_cast<char*>(frames[i]) - static_cast<char*>(place.dli_fbase),
                  place.dli_sname != nullptr ? place.dli_sname : "");
    write_all(STDERR_FILENO, line.data());
  }
}

void handle_with(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  sigaction(signal, &action, nullptr);
}

void on_crash(int signal) {
  report_this_thread();
  std::raise(signal);
}

}  // namespace

void catch_crashes() {
  static const bool ready = [] {
    static std::array<char, 1 << 18> handler_stack;  // so that an overflow of the main stack is reported too
    stack_t stack{};
    stack.ss_sp = handler_stack.data();
    stack.ss_size = handler_stack.size();
    sigaltstack(&stack, nullptr);
    handle_with(SIGFPE, on_crash);  // only once: a CPU driver needs its own, for kernels that divide by zero
    void* frame = nullptr;
    return backtrace(&frame, 1) > 0;  // the first call loads a library, which a handler must not
  }();
  static_cast<void>(ready);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP}) handle_with(signal, on_crash);
}

void report_this_thread() {
  tell_dying_call();
  print_backtrace();
  reported = true;
}

void report_stuck_thread() {
  handle_with(report_signal, [](int) { report_this_thread(); });
  pthread_kill((pthread_t)stuck_thread(), report_signal);
  for (int waits = 0; waits < 100 && !reported; ++waits) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  if (!reported) report_this_thread();  // it is stuck where no signal reaches, but the call is still known
}

void die_now() {
  if (getpgrp() == getpid()) kill(0, SIGKILL);
  _exit(1);
}

}  // namespace clgl::worker
