#pragma once

#include "catalogue/generated_program.hpp"
#include "sequences/engine/step.hpp"

namespace clgl::sequence {

// A legal program that uses none of the avoided features. It depends on the order alone, and on no device or system.
Program generate(const ProgramOrder& order);

}  // namespace clgl::sequence
