#pragma once

#include <span>

#include "results/run.hpp"

namespace clgl {

// The page's HTML for its overview, which needs no script: a card for each run, the one that matters most first.
std::string cards_section(std::span<const Run> runs);

}  // namespace clgl
