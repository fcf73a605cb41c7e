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

// As argv and environ have them: ended by a null pointer.
inline std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
  return pointers;
}

inline constexpr int status_if_not_runnable = 126;
inline constexpr int status_if_not_found = 127;

// Runs a program on this process's terminal, and gives its exit status as a shell would. From then on, signals that
// are sent to this process are meant for the program.
int run_in_foreground(const CommandLine& command, const Environment& changes);

}  // namespace clgl
