#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "base/command_line.hpp"

namespace clgl::runner {

using Clock = std::chrono::steady_clock;

// A child in a process group of its own, which dies with this object. One thread uses it, and its calls block.
// Those that wait throw Interrupted.
class Process {
 public:
  // `environment` is all that the child gets.
  Process(const CommandLine& command, const Environment& environment);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void write_line(const std::string& line);

  // The next line of the event pipe. Nothing if the child has ended or the deadline has passed.
  // A line that is longer than any event comes in pieces.
  std::optional<std::string> read_line(Clock::time_point deadline);

  // Set once it has ended.
  std::optional<Exit> exit() const;

  // The end of what it has printed since the last call.
  std::string take_output();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clgl::runner
