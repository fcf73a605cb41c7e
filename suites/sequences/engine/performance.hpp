#pragma once

#include "fixture/session.hpp"
#include "sequences/engine/step.hpp"

namespace clgl::sequence {

// Runs the steps that the state and the device allow, up to the first failure. Gives the number of acquires
// among them. Once the device has left a step out, a later one may come to use a feature that the generator avoided.
std::size_t perform(const Program& program, Session& session, Passage passage, const Features& avoided);

}  // namespace clgl::sequence
