// Not through libuv, which would give the program the default action for each signal.
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include "base/command_line.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

extern char** environ;

namespace clgl {
namespace {

constexpr int passed_on[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};

// Read before main(), which catches some signals and ignores others.
const sigset_t ignored_at_start = [] {
  sigset_t ignored;
  sigemptyset(&ignored);
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) sigaddset(&ignored, signal);
  }
  return ignored;
}();

std::atomic<pid_t> program_in_foreground = 0;

// The terminal signals the program itself, and then there is no sender.
void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  const pid_t program = program_in_foreground;
  if (program > 0 && info->si_pid != 0 && info->si_pid != program) kill(program, signal);
}

// Blocks them, and gives the mask as it was.
sigset_t prepare_to_pass_signals_on() {
  sigset_t signals;
  sigset_t mask;
  sigemptyset(&signals);
  for (const int signal : passed_on) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, &mask);
  struct sigaction action {};
  action.sa_sigaction = pass_on;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : passed_on) sigaction(signal, &action, nullptr);
  std::signal(SIGCHLD, SIG_DFL);  // If it is ignored, the program's status is lost.
  return mask;
}

[[noreturn]] void become_program(const CommandLine& command, const Environment& environment, const sigset_t& mask) {
  for (int signal = 1; signal < NSIG; ++signal)
    std::signal(signal, sigismember(&ignored_at_start, signal) == 1 ? SIG_IGN : SIG_DFL);
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  std::vector<std::string> settings;
  for (const auto& [name, value] : environment) settings.push_back(fmt::format("{}={}", name, value));
  auto variables = c_strings(settings);
  environ = variables.data();
  execvp(command.front().c_str(), c_strings(command).data());
  const int error = errno;
  fmt::print(stderr, "clgl: cannot run {}: {}\n", printable(command.front()), std::strerror(error));
  _exit(error == ENOENT ? status_if_not_found : status_if_not_runnable);
}

}  // namespace

int run_in_foreground(const CommandLine& command, const Environment& changes) {
  Environment environment = changes;
  environment.merge(current_environment());
  const sigset_t mask = prepare_to_pass_signals_on();
  const pid_t program = fork();
  if (program == 0) become_program(command, environment, mask);
  const int error = errno;
  program_in_foreground = program;
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  if (program < 0) throw UserError(fmt::format("cannot run {}: {}", command.front(), std::strerror(error)));

  int status = 0;
  while (waitpid(program, &status, 0) < 0 && errno == EINTR) {
  }
  program_in_foreground = 0;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace clgl
