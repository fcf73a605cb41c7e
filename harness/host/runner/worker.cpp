#include "runner/worker.hpp"

#include <fmt/format.h>

#include <csignal>

#include "base/text.hpp"
#include "runner/demangle.hpp"
#include "runner/interrupt.hpp"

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

// GoogleTest and Google Benchmark take each of their flags from the environment too, and some of Bazel's variables.
bool steers_a_framework(std::string_view variable) {
  constexpr std::array patterns{"GTEST_*",
                                "BENCHMARK_*",
                                "TESTBRIDGE_*",
                                "TEST_*SHARD*",
                                "XML_OUTPUT_FILE",
                                "TEST_PREMATURE_EXIT_FILE",
                                "TEST_WARNINGS_OUTPUT_FILE"};
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const char* pattern) { return matches_glob(pattern, variable); });
}

Environment worker_environment(Environment changes) {
  changes.merge(current_environment());
  std::erase_if(changes, [](const auto& variable) { return steers_a_framework(variable.first); });
  return changes;
}

Clock::time_point time_after(Seconds wait) { return Clock::now() + std::chrono::duration_cast<Clock::duration>(wait); }

}  // namespace

Failure Ending::failure() const {
  const auto kind = outcome == Outcome::crash     ? FailureKind::crash
                    : outcome == Outcome::timeout ? FailureKind::timeout
                                                  : FailureKind::other;
  return {.kind = kind, .message = message, .call = call, .released_message = released_message};
}

Worker::Worker(const protocol::Job& job, const Environment& environment, std::string_view program)
    : process_({program_path(program).string(), protocol::supervised_flag}, worker_environment(environment)),
      order_(job) {
  process_.write_line(protocol::encode(job));
}

// The worker is heard a little longer, for the failures and the last words that may follow.
void Worker::distrust(const std::string& what_it_did) {
  if (nonsense_) return;
  nonsense_ = "the worker " + what_it_did;
  heard_until_ = time_after(time_for_last_words);
}

std::optional<protocol::Event> Worker::take_line(const std::string& line) {
  protocol::Event event;
  try {
    event = protocol::decode_event(line);
  } catch (const std::exception&) {
    distrust("sent a line that is no event: something else wrote to its pipe");
    return std::nullopt;
  }
  if (const auto objection = order_.objection_to(event)) {
    distrust(*objection);
  } else if (const auto* dying = std::get_if<protocol::Dying>(&event)) {
    last_words_ = *dying;
  } else if (std::holds_alternative<protocol::Done>(event)) {
    ending_.job_done = !nonsense_;
  } else if (!nonsense_ || std::holds_alternative<protocol::Failed>(event)) {
    return event;
  }
  return std::nullopt;
}

std::optional<protocol::Event> Worker::read_event(Seconds limit) {
  const auto deadline = time_after(limit);
  while (const auto line = process_.read_line(std::min(deadline, heard_until_))) {
    if (auto event = take_line(*line)) return event;
    // In a flood read_line() never waits, and so looks for neither of these.
    if (was_interrupted()) throw Interrupted();
    if (Clock::now() >= heard_until_) break;
  }
  return std::nullopt;
}

void Worker::note_death(Exit exit) {
  const auto [call, other_call] = last_words_.value_or(protocol::Dying{});
  const std::string manner = manner_of(exit);
  ending_.outcome = Outcome::crash;
  ending_.call = call;
  if (!last_words_ && exit.status == protocol::lost_pipe_status) {
    ending_.message = "the worker lost its pipe to the runner: something closed its descriptors";
  } else if (!call.empty()) {
    ending_.message = fmt::format("{} in {}", manner, call);
  } else if (!other_call.empty()) {
    ending_.message =
        fmt::format("{} on a thread that was in no OpenCL call, while another was in {}", manner, other_call);
    ending_.released_message = fmt::format("{} in {}", manner, other_call);
  } else {
    ending_.message = manner + (ending_.job_done ? " as the process ended" : "");
  }
}

void Worker::note_hang(Seconds limit) {
  process_.write_line(std::string(protocol::give_up_command));
  while (read_event(time_for_last_words)) continue;
  // The watchdog speaks for a thread that cannot.
  const auto [call, other_call] = last_words_.value_or(protocol::Dying{});
  ending_.outcome = Outcome::timeout;
  ending_.call = call.empty() ? other_call : call;
  const std::string place = !ending_.call.empty() ? " in " + ending_.call
                            : ending_.job_done    ? " as the process ended"
                                                  : "";
  ending_.message = fmt::format("no answer for {:g} s{}", limit.count(), place);
}

std::optional<protocol::Event> Worker::next_event(Seconds limit) {
  if (auto event = read_event(limit)) return event;

  const auto exit = process_.exit();
  // A crash can cut a line short, and is then the better explanation.
  if (nonsense_ && !(exit && last_words_)) {
    ending_.outcome = Outcome::crash;
    ending_.message = *nonsense_;
  } else if (!exit) {
    note_hang(limit);
  } else if (exit->is_clean() && ending_.job_done) {
    return std::nullopt;
  } else {
    note_death(*exit);
  }
  ending_.details = demangled(process_.take_output());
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
