#pragma once

#include "base/files.hpp"
#include "recording/recording.hpp"

namespace clgl::recording {

// Writes each change to a file at once, so that the recording survives a crash or a hang. It takes no lock.
class Writer {
 public:
  explicit Writer(const fs::path& file) : file_(file) {}

  const Recording& so_far() const { return recording_; }
  bool has_ended() const { return recording_.failed || !recording_.cut_short.empty(); }

  Id declare(Variable variable);
  // Gives the number by which replace() knows the step.
  std::size_t add(Step step);
  void replace(std::size_t number, Step step);

  void end_at_failure();
  void cut_short(std::string_view reason);

 private:
  AppendFile file_;
  Recording recording_;  // with its steps as they began
};

Recording read_recording(const fs::path& file);

}  // namespace clgl::recording
