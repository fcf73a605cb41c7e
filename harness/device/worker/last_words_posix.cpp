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
std::atomic<int> reported_crash{0};  // its signal

void handle_with(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  // With SA_RESETHAND, a second thread's crash would end the process unreported.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

void report_thread_from(const void* first_frame_after_ours, void* signal_context = nullptr) {
  tell_dying_call();
  print_backtrace(first_frame_after_ours, signal_context);
  reported = true;
}

// A handler returns into the system's code, and the next frame is where the thread was.
void on_report_signal(int /*signal*/, siginfo_t* /*cause*/, void* /*context*/) {
  report_thread_from(__builtin_return_address(0));
}

// A report that crashes must not hide the signal that it was about. That one is blocked, since its handler is running.
void die_of_reported_crash() {
  std::signal(reported_crash, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  std::raise(reported_crash);
}

void on_crash(int signal, siginfo_t* /*cause*/, void* context) {
  if (wait_for_turn_to_report()) {
    reported_crash = signal;
    report_thread_from(__builtin_return_address(0), context);
  } else if (reported_crash != 0) {
    die_of_reported_crash();
  }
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
