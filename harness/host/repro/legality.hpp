#pragma once

#include <set>

#include "repro/program.hpp"

// Which waits and releases a program can do without, by the specification alone.
namespace clgl::repro {

// True for a step that is neither. `steps_that_go` are the numbers of those that are taken out along with it.
bool may_go(const Program& program, std::size_t index, const std::set<std::size_t>& steps_that_go);

}  // namespace clgl::repro
