#pragma once

#include <cstdint>
#include <optional>

#include "recording/expression.hpp"

// All that one test did, exactly enough to be shortened and written as C. A worker records it and the host reads it.
namespace clgl::recording {

enum class VariableKind {
  setting,  // what many objects have in common: a context, a queue or a program
  object,   // a memory object, a GL name, a kernel, an event, a fence or a mapping
  value,    // data, or an answer
  source,   // the text of kernels or a shader
};

struct Variable {
  VariableKind kind = VariableKind::value;
  std::string type;    // "cl_mem", or "GLint[4]"
  std::string stem;    // of its name
  Expression initial;  // what it holds before a call writes to it
  std::string text;    // of a source
};

// Helpers of the C program that are called like the drivers' functions.
inline constexpr std::string_view find_device = "find_device";
inline constexpr std::string_view make_gl_context = "make_gl_context";
inline constexpr std::string_view make_current = "make_current";
inline constexpr std::string_view destroy_gl_context = "destroy_gl_context";

enum class StepKind {
  call,       // of GL, OpenCL or one of the above
  statement,  // `code` does something, such as binding a GL context
  data,       // `code` gives the result, and does nothing else
  check,      // `code` must be true
};

// What the test demanded of an OpenCL call's error code.
enum class Demand { nothing, one_of_the_codes, any_error };

// Threads are numbered as they first do something.
inline constexpr int main_thread = 1;

struct Step {
  StepKind kind = StepKind::call;
  int thread = main_thread;
  std::string routine;  // the C function that it belongs in, if a check is to call that
  Expression code;

  std::string function;
  std::vector<Expression> arguments;
  bool by_address = false;  // called at the address that the platform gives
  bool returned = true;

  std::optional<Id> result;
  std::vector<Id> outputs;  // what it writes through pointers
  std::vector<Id> bound;    // the GL objects that it reaches through bindings, and its GL context

  std::optional<std::int32_t> status;
  Demand demand = Demand::nothing;
  std::vector<std::int32_t> codes;

  bool held = true;  // for a check
  bool compares_data = false;
  std::string obstacle;  // why it cannot be written as C, if so
};

struct Recording {
  std::vector<Variable> variables;
  std::vector<Step> steps;          // as they ended, and then those that never did
  bool failed = false;              // a check of the test failed, and the recording ends there
  std::string cut_short;            // why it ends before the test did, if so
  bool threads_overlapped = false;  // two besides the main one were in calls at once

  const Variable& operator[](Id id) const { return variables.at(static_cast<std::size_t>(id)); }
};

}  // namespace clgl::recording
