#pragma once

#include "base/command_line.hpp"
#include "base/error.hpp"
#include "quirks/folders.hpp"

namespace clgl::cli {

struct WatchOptions {
  bool strict = false;
  bool no_preload = false;
  fs::path log;
  QuirkChoice quirks;
};

enum class DriverUnderProgram { machines_own, reference, reference_alone };

// Runs a program with the layer that names its mistakes on top of any that `changes` sets, and sums up what it found.
ExitStatus run_watched(const CommandLine& program, Environment changes, const WatchOptions& options,
                       DriverUnderProgram driver);

}  // namespace clgl::cli
