#pragma once

#include "repro/program.hpp"

// Shortening that needs no trial, since what goes has no bearing on a correct driver.
namespace clgl::repro {

// Drops the data, answers and events that nothing uses, and calls that repeat what is so already.
Program tidied(Program program);

// Drops the checks that held too, and then whatever is only set up or read, and never used.
enum class Checks { everywhere, in_routines };
Program without_passed_checks(Program program, Checks which = Checks::everywhere);

// What takes long or must happen once moves ahead of timed waits, of rounds, and of threads that overlap.
Program with_preparations_first(Program program);

// A call that waits for all of the queue.
Instruction finish_in_place_of(const Instruction& step, const Expression& queue);

}  // namespace clgl::repro
