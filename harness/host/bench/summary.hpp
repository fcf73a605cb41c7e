#pragma once

#include "bench/record.hpp"

namespace clgl::bench {

// "120 measured, 3 unsupported, 0 failed".
std::string counts_text(const Record& record);

// For the terminal: the medians, what was not measured and why, and the advice. `rerun` is the command that a failed
// benchmark's name goes after.
std::string summary(const Record& record, std::string_view rerun);

}  // namespace clgl::bench
