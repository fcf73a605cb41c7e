#pragma once

#include "explore/trials.hpp"

namespace clgl::explore {

// Gives the simplest program found that fails in a new process, with the cause of the last trial. `history` is what one
// worker ran, since a failure can depend on earlier programs. Nothing means that it did not recur. The program gains
// none of the `avoided` features, or a new fault could turn into a known one with the same message.
std::optional<Trial> shrink(const Place& place, const std::vector<Trial>& history, Features avoided,
                            runner::Seconds step_limit);

}  // namespace clgl::explore
