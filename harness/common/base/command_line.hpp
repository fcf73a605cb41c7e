#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/environment.hpp"

namespace clgl {

struct Exit {
  std::int64_t status = 0;
  int signal = 0;

  bool is_clean() const { return status == 0 && signal == 0; }
};

// The program's name or path, and its arguments.
using CommandLine = std::vector<std::string>;

inline constexpr int status_if_not_runnable = 126;
inline constexpr int status_if_not_found = 127;

// Runs a program on this process's terminal, and gives its exit status as a shell would. From then on, signals that
// are sent to this process are meant for the program.
int run_in_foreground(const CommandLine& command, const Environment& changes);

}  // namespace clgl
