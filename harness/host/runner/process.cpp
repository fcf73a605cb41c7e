#include "runner/process.hpp"

#include <uv.h>

#include <array>
#include <csignal>
#include <tuple>
#include <utility>

#include "base/child.hpp"
#include "runner/interrupt.hpp"

namespace clgl::runner {
namespace {

constexpr std::size_t kept_output = 32768;
constexpr std::size_t longest_event = 60 << 20;
constexpr std::uint64_t tick_milliseconds = 50;

}  // namespace

struct Pipe {
  uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(&handle); }

  uv_stdio_container_t open(uv_loop_t* loop, int direction) {
    uv_pipe_init(loop, &handle, 0);
    handle.data = this;
    uv_stdio_container_t container{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | direction)};
    container.data.stream = stream();
    return container;
  }

  void start_reading() {
    const auto lend = [](uv_handle_t* source, std::size_t, uv_buf_t* buffer) {
      auto& space = static_cast<Pipe*>(source->data)->chunk;
      *buffer = uv_buf_init(space.data(), static_cast<unsigned>(space.size()));
    };
    uv_read_start(stream(), lend, [](uv_stream_t* source, ssize_t count, const uv_buf_t* buffer) {
      auto& pipe = *static_cast<Pipe*>(source->data);
      if (count < 0) pipe.ended = true;
      if (count > 0) pipe.text.append(buffer->base, count);
      if (pipe.text.size() > pipe.limit) pipe.text.erase(0, pipe.text.size() - pipe.limit);
    });
  }

  uv_pipe_t handle{};
  std::array<char, 65536> chunk{};
  std::string text;
  std::size_t limit = std::string::npos;
  bool ended = false;
};

struct Process::State {
  // With whatever a driver started, which could otherwise keep the pipes open.
  void kill_group() {
    if (std::exchange(killed, true)) return;
#ifdef _WIN32
    uv_process_kill(&child.process, SIGKILL);
#else
    uv_kill(-child.process.pid, SIGKILL);
#endif
  }

  Pipe commands, printed, errors, events;
  uv_timer_t tick{};
  bool killed = false;
  Child child;  // last, so that it closes the handles above while they exist
};

Process::Process(const CommandLine& command, const Environment& environment) : state_(std::make_unique<State>()) {
  auto* loop = state_->child.loop();
  std::array streams{state_->commands.open(loop, UV_READABLE_PIPE), state_->printed.open(loop, UV_WRITABLE_PIPE),
                     state_->errors.open(loop, UV_WRITABLE_PIPE), state_->events.open(loop, UV_WRITABLE_PIPE)};
  state_->child.spawn(command, environment, streams, UV_PROCESS_DETACHED);
  state_->printed.limit = state_->errors.limit = kept_output;
  for (auto* pipe : {&state_->printed, &state_->errors, &state_->events}) pipe->start_reading();
  uv_timer_init(loop, &state_->tick);
  uv_timer_start(
      &state_->tick, [](uv_timer_t*) {}, tick_milliseconds, tick_milliseconds);
}

Process::~Process() {
  state_->kill_group();
  // A process that is stuck inside a kernel driver cannot be killed, and must not hold up the run.
  const auto deadline = Clock::now() + std::chrono::seconds(5);
  while (!state_->child.exit && Clock::now() < deadline) state_->child.wait_for_news();
}

void Process::write_line(const std::string& line) {
  struct Write {
    uv_write_t request;
    std::string text;
  };
  auto write = std::make_unique<Write>(Write{{}, line + '\n'});
  write->request.data = write.get();
  const uv_buf_t buffer = uv_buf_init(write->text.data(), static_cast<unsigned>(write->text.size()));
  const auto written = [](uv_write_t* request, int) { delete static_cast<Write*>(request->data); };
  // A child that has died shows as such in read_line().
  if (uv_write(&write->request, state_->commands.stream(), &buffer, 1, written) == 0) std::ignore = write.release();
}

std::optional<std::string> Process::read_line(Clock::time_point deadline) {
  std::string& text = state_->events.text;
  for (std::size_t searched = 0;; state_->child.wait_for_news()) {
    text.erase(0, text.find_first_not_of('\n'));
    if (const auto end = text.find('\n', searched); end != std::string::npos) {
      std::string line = text.substr(0, end);
      text.erase(0, end + 1);
      return line;
    }
    if (text.size() > longest_event) return std::exchange(text, {});
    searched = text.size();
    if (was_interrupted()) throw Interrupted();
    if (exit()) {
      state_->kill_group();
      deadline = std::min(deadline, Clock::now() + std::chrono::seconds(1));
      if (state_->events.ended && state_->printed.ended && state_->errors.ended) return std::nullopt;
    }
    if (Clock::now() >= deadline) return std::nullopt;
  }
}

std::optional<Exit> Process::exit() const { return state_->child.exit; }

std::string Process::take_output() {
  return std::exchange(state_->printed.text, {}) + std::exchange(state_->errors.text, {});
}

}  // namespace clgl::runner
