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

// Runs a program on this process's terminal, and gives its exit status as a shell would.
int run_in_foreground(const CommandLine& command, const Environment& changes);

}  // namespace clgl
