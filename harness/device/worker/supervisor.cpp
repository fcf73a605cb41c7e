#include "worker/supervisor.hpp"

#include <condition_variable>
#include <cstdlib>
#include <thread>

#ifdef __linux__
#include <sys/prctl.h>

#include <csignal>
#endif

#include "intercept/calls.hpp"
#include "worker/last_words.hpp"
#include "worker/pipes.hpp"

namespace clgl::worker {
namespace {

std::atomic<bool> job_done{false};

struct Permission {
  std::mutex mutex;
  std::condition_variable changed;
  bool granted = false;
};

// Never destroyed, because the watchdog outlives main().
Permission& permission() {
  static auto* shared = new Permission;
  return *shared;
}

// The runner sends one line at a time.
std::optional<std::string> read_command() {
  std::string line;
  std::array<char, 4096> chunk{};
  while (!line.ends_with('\n')) {
    const auto count = read_commands(chunk);
    if (count <= 0) return std::nullopt;
    line.append(chunk.data(), count);
  }
  line.pop_back();
  return line;
}

void watch_for_commands() {
  while (const auto command = read_command()) {
    if (*command != protocol::proceed_command) {
      report_stuck_thread();
      break;
    }
    const std::lock_guard lock(permission().mutex);
    permission().granted = true;
    permission().changed.notify_one();
  }
  die_now();
}

}  // namespace

protocol::Job accept_job() {
#ifdef __linux__
  // A stopped worker must wake to find the runner gone. SIGKILL would spare the processes that a driver started.
  prctl(PR_SET_PDEATHSIG, SIGCONT);
#endif
  hide_pipes();
  const auto line = read_command();
  if (!line) die_now();
  catch_crashes();
  cl::listen_to_compiler_starts(catch_crashes);
  std::atexit([] {
    if (job_done || !wait_for_turn_to_report()) return;
    report_this_thread();
    end_turn_to_report();
  });
  std::thread(watch_for_commands).detach();
  return protocol::decode_job(*line);
}

void tell(const protocol::Event& event) {
  if (std::holds_alternative<protocol::Done>(event)) job_done = true;
  static auto* one_at_a_time = new std::mutex;  // a test's threads can fail at once
  const std::lock_guard lock(*one_at_a_time);
  // The first line feed keeps stray bytes out of this event's line.
  if (!write_events('\n' + protocol::encode(event) + '\n')) std::_Exit(protocol::lost_pipe_status);
}

void begin_test(const std::string& name) {
  catch_crashes();
  tell(protocol::Began{name});
  std::unique_lock lock(permission().mutex);
  permission().changed.wait(lock, [] { return permission().granted; });
  permission().granted = false;
}

}  // namespace clgl::worker
