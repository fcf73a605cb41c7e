#pragma once

#include <functional>
#include <stdexcept>

#include "recording/recording_file.hpp"

namespace clgl::trace {

using recording::Expression;
using recording::Id;
using recording::Step;
using recording::StepKind;
using recording::VariableKind;

// Why a step cannot be written as C. That matters only if the program turns out to need the step.
struct Obstacle : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Adds to the recording on behalf of the calling thread.
class Pen : public recording::Writer {
 public:
  using Writer::Writer;

  static int thread();
  static Step new_step(StepKind kind, Expression code = {});

  // A new variable, and the step that gives it its value.
  Id compute(std::string type, std::string stem, Expression code);
};

// A note's code, with each $word or #word replaced by what `meaning` gives for it, the sign included.
Expression filled_in(std::string_view code, const std::function<Expression(const std::string&)>& meaning);
// For code that has only $0 to $9.
Expression filled_in(std::string_view code, const std::vector<Expression>& operands);

}  // namespace clgl::trace
