#include "runner/worker.hpp"

#include <fmt/format.h>

#include <csignal>

namespace clgl::runner {
namespace {

constexpr Seconds time_for_last_words{3};

std::string signal_name(int signal) {
  switch (signal) {
    case SIGSEGV: return "SIGSEGV";
    case SIGABRT: return "SIGABRT";
    case SIGILL: return "SIGILL";
    case SIGFPE: return "SIGFPE";
    case SIGTERM: return "SIGTERM";
#ifndef _WIN32
    case SIGBUS: return "SIGBUS";
    case SIGTRAP: return "SIGTRAP";
    case SIGKILL: return "SIGKILL";
#endif
    default: return fmt::format("signal {}", signal);
  }
}

std::string manner_of(Exit exit) {
  constexpr std::int64_t first_windows_exception = 0x80000000;
  if (exit.signal != 0) return signal_name(exit.signal);
  if (exit.status >= first_windows_exception) return fmt::format("exception {:#x}", exit.status);
  return fmt::format("exit({})", exit.status);
}

}  // namespace

Failure Ending::failure() const {
  const auto kind = outcome == Outcome::crash     ? FailureKind::crash
                    : outcome == Outcome::timeout ? FailureKind::timeout
                                                  : FailureKind::other;
  return {.kind = kind, .message = message, .call = call, .released_message = released_message};
}

Worker::Worker(const protocol::Job& job, const Environment& environment, std::string_view program)
    : process_({program_path(program).string(), protocol::supervised_flag}, environment) {
  process_.write_line(protocol::encode(job));
}

std::optional<protocol::Event> Worker::read_event(Seconds limit) {
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(limit);
  while (const auto line = process_.read_line(deadline)) {
    try {
      auto event = protocol::decode_event(*line);
      if (const auto* dying = std::get_if<protocol::Dying>(&event)) {
        dying_call_ = dying->call;
      } else if (std::holds_alternative<protocol::Done>(event)) {
        ending_.job_done = true;
      } else {
        return event;
      }
    } catch (const std::exception&) {
      continue;  // a line that the worker's death cut short
    }
  }
  return std::nullopt;
}

std::optional<protocol::Event> Worker::next_event(Seconds limit) {
  if (auto event = read_event(limit)) return event;

  const auto exit = process_.exit();
  if (exit && exit->is_clean() && ending_.job_done) return std::nullopt;
  if (!exit) {
    process_.write_line(std::string(protocol::give_up_command));
    while (read_event(time_for_last_words)) continue;
  }
  const std::string place = !dying_call_.empty() ? " in " + dying_call_
                            : ending_.job_done   ? " as the process ended"
                                                 : "";
  ending_.outcome = exit ? Outcome::crash : Outcome::timeout;
  ending_.message = (exit ? manner_of(*exit) : fmt::format("no answer for {:g} s", limit.count())) + place;
  ending_.call = dying_call_;
  ending_.details = process_.take_output();
  return std::nullopt;
}

void Worker::proceed() {
  process_.take_output();
  process_.write_line(std::string(protocol::proceed_command));
}

Reply ask(const protocol::Job& job, const Environment& environment, Seconds limit, std::string_view program) {
  Worker worker(job, environment, program);
  Reply reply;
  while (auto event = worker.next_event(limit)) reply.events.push_back(std::move(*event));
  reply.ending = worker.ending();
  return reply;
}

}  // namespace clgl::runner
