#pragma once

#include "recording/recording.hpp"

// What a step means to the steps around it, as far as shortening needs to know.
namespace clgl::repro {

using recording::Expression;
using recording::Id;
using recording::main_thread;
using recording::Step;
using recording::StepKind;
using recording::VariableKind;

enum class Role {
  query,  // changes nothing
  read,   // copies data to the host
  write,  // changes an object's data
  create,
  describe,  // sets an object up: a binding, its storage, a kernel's argument
  state,     // a setting whose default may do as well
  retain,
  release,  // or deletes
  map,
  unmap,
  acquire,    // OpenCL takes objects over from GL, by any route
  hand_back,  // and the reverse
  wait,
  other,
};
Role role_of(const Step& step);

std::vector<Id> defined_by(const Step& step);
// The bound objects come first.
std::vector<Id> used_by(const Step& step);

// Null if the call has no such parameter.
const Expression* argument_named(const Step& step, std::string_view parameter);

bool begins_with(const Expression& code, std::string_view text);
bool is_gl_call(const Step& step);
bool blocks(const Step& step);
// Whether an OpenCL call gave what the test demanded.
bool met_demand(const Step& step);

}  // namespace clgl::repro
