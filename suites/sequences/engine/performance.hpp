#pragma once

#include "fixture/session.hpp"
#include "sequences/engine/step.hpp"

namespace clgl::sequence {

// Runs the steps that the state and the device allow, up to the first failure. Gives the number of acquires
// among them.
std::size_t perform(const Program& program, Session& session, Passage passage);

}  // namespace clgl::sequence
