#pragma once

#include <set>

#include "repro/program.hpp"

// Shortening that may take the failure away, so that a trial must follow.
namespace clgl::repro {

// Steps to take out, by their numbers. Those that need what they define go with them.
using Edit = std::set<std::size_t>;

struct Edits {
  std::vector<Edit> safe;   // the program stays right on any correct driver
  std::vector<Edit> risky;  // it may not, so it must also be seen to pass on one
};

// Later steps first.
Edits edits_of(const Program& program);

// The program as it was, if the edit would take the failure along, or a wait or a release that the program needs.
Program edited(Program program, const Edit& edit);

}  // namespace clgl::repro
