#pragma once

#include "bench/record.hpp"

namespace clgl {

// The page's HTML for benchmarks: a card of advice for each record, and charts that need no script.
std::string benchmark_section(std::span<const bench::Record> records);

}  // namespace clgl
