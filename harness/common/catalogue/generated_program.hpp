#pragma once

#include <cstdint>
#include <string>

#include "catalogue/features.hpp"
#include "catalogue/test_name.hpp"

// What `clgl explore` and the test that runs its programs say to each other. A program is text, with a step on each
// line. Only the worker knows what the steps mean.
namespace clgl {

// It runs one program each time, and no listing of tests shows it.
inline TestParts generated_test() { return {"Sequence", "Generated"}; }

struct ProgramOrder {
  std::uint64_t seed = 0;
  std::uint64_t number = 0;  // a seed gives any number of programs
  Features avoided;
  std::string steps;           // to run in place of a generated program
  std::size_t first_line = 1;  // of those steps in their file
};

// Sent before the step, so that a crash or a hang has a place.
struct StepReport {
  std::string line;
  bool runs = true;          // or it is left out, because the device or the objects do not allow it
  bool is_gl_alone = false;  // it makes no call of OpenCL
  Features features;
};

// The step that releases and deletes all that is left, and that can join two programs into one.
inline constexpr std::string_view end_step = "end";

}  // namespace clgl
