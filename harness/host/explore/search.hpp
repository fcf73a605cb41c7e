#pragma once

#include <functional>

#include "explore/findings.hpp"

namespace clgl::explore {

struct Plan {
  std::uint64_t seed = 1;
  runner::Seconds time{60};
  std::uint64_t most_programs = UINT64_MAX;
  std::size_t most_findings = SIZE_MAX;
  runner::Seconds step_limit{15};
  std::map<Winsys, Features> avoided;  // with an entry for each window system to explore
  std::string steps;                   // one program to run on each, in place of generated ones
};

struct Exploration {
  std::size_t programs = 0;
  std::size_t steps = 0;
  bool used_opencl = false;
  runner::Seconds searching{0};  // without shrinking
  std::vector<Finding> findings;
};

using ProgramRan = std::function<void(std::uint64_t number, const Trial&)>;

// Runs programs until the time is up, on the window systems in turn. A finding that is being shrunk by then is
// finished. `done` is kept up to date, so it has what was found when an exception ends the search.
void search(const runner::Subject& subject, const Plan& plan, const ProgramRan& on_each, Exploration& done);

}  // namespace clgl::explore
