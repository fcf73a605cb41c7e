#pragma once

#include "report/history.hpp"

namespace clgl {

// The page's HTML for histories, which needs no script. Empty if there is none. `histories` are those of `runs`.
std::string history_section(std::span<const Run> runs, std::span<const History> histories,
                            std::span<const BenchmarkHistory> benchmarks);

}  // namespace clgl
