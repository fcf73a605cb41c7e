#pragma once

#include "benchmarks/support/trial.hpp"
#include "protocol/protocol.hpp"

namespace clgl::benchmarks {

// Warms the trial up, and then has Google Benchmark time it by the wall clock. Throws what a step throws.
std::vector<bench::Timing> measure(Trial& trial, const protocol::Effort& effort);

}  // namespace clgl::benchmarks
