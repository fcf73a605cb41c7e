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
  std::map<Passage, Features> avoided;  // with an entry for each route and window system to explore
  std::vector<ProgramOrder> given;      // to run on each, in place of generated programs
};

struct Exploration {
  std::size_t programs = 0;
  std::size_t steps = 0;
  std::set<Passage> explored;
  bool used_opencl = false;
  runner::Seconds searching{0};  // without shrinking
  std::vector<Finding> findings;
  std::map<Passage, Lines> left_out;  // of the given programs
};

using ProgramRan = std::function<void(std::uint64_t number, const Trial&)>;

// Runs programs until the time is up, on the routes and window systems in turn. A finding that is being shrunk by then
// is finished. `done` is kept up to date, so it has what was found when an exception ends the search.
void search(const runner::Subject& subject, const Plan& plan, const ProgramRan& on_each, Exploration& done);

}  // namespace clgl::explore
