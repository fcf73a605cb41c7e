#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/environment.hpp"

namespace clgl::runner {

using Clock = std::chrono::steady_clock;

struct Exit {
  std::int64_t status = 0;
  int signal = 0;

  bool is_clean() const { return status == 0 && signal == 0; }
};

// The program's name or path, and its arguments.
using CommandLine = std::vector<std::string>;

// A child in a process group of its own, which dies with this object. One thread uses it, and its calls block.
// Those that wait throw Interrupted.
class Process {
 public:
  // `changes` go on top of this process's environment.
  Process(const CommandLine& command, const Environment& changes);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void write_line(const std::string& line);

  // The next line of the event pipe. Nothing if the child has ended or the deadline has passed.
  std::optional<std::string> read_line(Clock::time_point deadline);

  // Set once it has ended.
  std::optional<Exit> exit() const;

  // The end of what it has printed since the last call.
  std::string take_output();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Runs a program on this process's terminal, and gives its exit status as a shell would.
int run_in_foreground(const CommandLine& command, const Environment& changes);

}  // namespace clgl::runner
