#pragma once

#include <span>

#include "bench/record.hpp"
#include "results/run.hpp"

namespace clgl {

// One page that needs nothing else: its script, styles and pictures are inside it.
void write_html_report(std::span<const Run> runs, const fs::path& file, std::span<const bench::Record> benchmarks = {});

}  // namespace clgl
