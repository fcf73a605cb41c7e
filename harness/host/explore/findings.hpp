#pragma once

#include "explore/trials.hpp"
#include "quirks/table.hpp"

namespace clgl::explore {

// The failures that seem to have one cause.
struct Finding {
  Passage passage;
  Trial trial;  // the simplest
  bool recurs = true;
  std::uint64_t program = 0;  // the number of the first that showed it
  std::size_t count = 1;
  bool is_of_the_probe = false;  // which failed to share at all, so no program ran

  const Failure& failure() const { return trial.failure.value(); }
  // Then it is GL's own fault, and none of sharing.
  bool is_of_gl_alone() const { return recurs && !trial.ran.empty() && !trial.uses_opencl && failure().call.empty(); }
  // Whether the other failure is on this route, has this cause, and comes after each choice that this one turned out to
  // need.
  bool accounts_for(const Trial& other, RouteName route) const;
};

// The entry in force that explains the failure, and that names one of its features or matches generated_test().
const Quirk* entry_listing(const Finding& finding, const QuirkTables& tables, const Device& device);

}  // namespace clgl::explore
