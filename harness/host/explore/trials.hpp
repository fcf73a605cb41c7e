#pragma once

#include "explore/lines.hpp"
#include "runner/subject.hpp"

namespace clgl::explore {

// One run of one program.
struct Trial {
  Lines program;  // as far as it got
  Lines ran;      // without the steps that were left out
  Lines left_out;
  Features features;
  bool uses_opencl = false;        // in a step
  std::optional<Failure> failure;  // the first
  std::string details;             // a backtrace, or what the driver printed
};

// Of generated_test().
TestSpec generated_spec(Passage passage);

// Where programs run.
struct Place {
  const runner::Subject& subject;
  Passage passage;

  TestSpec test() const { return generated_spec(passage); }
  protocol::Job job(std::vector<ProgramOrder> programs) const;
};

// Runs the programs in one new worker, and stops after the first that fails, or at the deadline. A step that takes
// longer than `step_limit` has hung. Throws a UserError if the worker runs none.
std::vector<Trial> run_until_one_fails(const Place& place, std::vector<ProgramOrder> programs,
                                       runner::Seconds step_limit,
                                       runner::Clock::time_point deadline = runner::Clock::time_point::max());

}  // namespace clgl::explore
