#pragma once

#include "repro/trial.hpp"

namespace clgl::repro {

enum class Effort {
  quick,     // one try at dropping all that looks unrelated: a few runs
  thorough,  // then call by call: a few dozen
};

// Where programs are tried.
struct Testbed {
  const runner::Subject& subject;
  const runner::Subject* control;  // a driver on which a right program passes, or null
  Setting setting;
  int most_runs = 1;  // of a program, until it fails
  Workbench workbench;

  Trial run_on(const runner::Subject& driver) const {
    return workbench.run(driver, setting.winsys, setting.time_limit + 2 * time_for_one_call);
  }
  // Leaves the program built.
  bool shows_the_failure(const Program& program);
  // For the program that is built.
  bool fails_as_the_test_did(const Program& program, const Listing& listing) const;
};

// The first of a few plain forms of the test that shows its failure, if any does. Throws NoCompiler.
std::optional<Program> first_to_fail(const Program& whole, Testbed& testbed);

// Takes calls out for as long as the program fails in the same way, and passes on the control with no more than
// `complaints`.
Program shortened(Program failing, Testbed& testbed, Effort effort, std::size_t complaints);

}  // namespace clgl::repro
