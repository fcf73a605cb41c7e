#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include "worker/backtrace_posix.hpp"
#include "worker/last_words.hpp"

namespace clgl::worker {
namespace {

constexpr int report_signal = SIGUSR2;
std::atomic<bool> reported{false};

void handle_with(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;  // with SA_RESETHAND, a second thread's crash would end the process unreported
  sigaction(signal, &action, nullptr);
}

void report_thread_from(const void* first_frame_after_ours) {
  tell_dying_call();
  print_backtrace(first_frame_after_ours);
  reported = true;
}

// A handler returns into the system's code, and the next frame is where the thread was.
void on_report_signal(int /*signal*/) { report_thread_from(__builtin_return_address(0)); }

void on_crash(int signal) {
  if (wait_for_turn_to_report()) report_thread_from(__builtin_return_address(0));
  std::signal(signal, SIG_DFL);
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
    prepare_backtraces();
    return true;
  }();
  static_cast<void>(ready);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP}) handle_with(signal, on_crash);
}

void report_this_thread() { report_thread_from(__builtin_return_address(0)); }

void report_stuck_thread() {
  handle_with(report_signal, on_report_signal);
  pthread_kill((pthread_t)stuck_thread(), report_signal);
  for (int waits = 0; waits < 100 && !reported; ++waits) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  if (!reported) report_this_thread();  // it is stuck where no signal reaches, but the call is still known
}

void die_now() {
  if (getpgrp() == getpid()) kill(0, SIGKILL);
  _exit(1);
}

}  // namespace clgl::worker
