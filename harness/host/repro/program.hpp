#pragma once

#include <stdexcept>

#include "repro/roles.hpp"

namespace clgl::repro {

// Why no honest program can be written.
struct NotReproducible : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// How the test failed.
enum class Symptom { none, wrong_code, failed_check, crash, exit, hang };

struct Instruction : Step {
  std::size_t number = 0;  // stays with it through all changes
};

// The steps that a C program is to have.
struct Program {
  const recording::Recording* recording = nullptr;
  std::vector<Instruction> steps;
  Symptom symptom = Symptom::none;
  bool fails_in_last_step = false;  // and not on a driver's own thread, or as the process ends
  bool threads_overlap = false;     // or else they take turns
  std::size_t checks_left_out = 0;  // of a test that passed
  bool is_cut_short = false;        // likewise

  const recording::Variable& operator[](Id id) const { return (*recording)[id]; }
  bool is_the_failure(const Instruction& step) const {
    return fails_in_last_step && step.number == steps.back().number;
  }
  // With the variables that the initial values of its outputs rest on.
  std::vector<Id> needs_of(const Step& step) const;
  // Those of them that its C names, which bound objects need not be.
  std::vector<Id> written_in(Step step) const;
};

// All that the test did up to its first failure. `death` is how the worker ended, if not well, and `call` the OpenCL
// function that it was in. Throws NotReproducible.
Program whole_program(const recording::Recording& recording, Symptom death, const std::string& call);

// For a test that died: all that it did up to an earlier call that gave a wrong code, if there is one. The death may
// have come as the test gave up, before it could report that.
std::optional<Program> up_to_a_wrong_code(const recording::Recording& recording);

// Whether threads ran at once in the test, and none needs what another makes.
bool may_overlap(const Program& program);

// Throws NotReproducible if a step cannot be written as C.
void require_no_obstacle(const Program& program);

}  // namespace clgl::repro
