#pragma once

#include <optional>
#include <string>
#include <vector>

namespace clgl {

struct Argument {
  std::string name;
  std::string value;  // in words: "GL_TEXTURE_2D", "mem3", "{64, 48, 1}"
};

// One call of GL or OpenCL.
struct Call {
  int thread = 1;  // numbered in the order of their first calls
  std::string function;
  std::vector<Argument> arguments;
  std::optional<std::string> result;  // empty for void, and nothing if the call never returned
};

// "clFinish(command_queue = queue1) -> CL_SUCCESS"
std::string to_string(const Call& call);

// What a test called, in the order in which the calls began.
struct CallList {
  std::size_t left_out = 0;  // how many came before these
  std::vector<Call> calls;
  std::size_t before_failure = 0;  // how many of these had begun when the test first failed
};

}  // namespace clgl
