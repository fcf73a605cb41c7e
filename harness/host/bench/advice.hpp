#pragma once

#include "bench/record.hpp"

namespace clgl::bench {

// What the figures mean for an application, a sentence or two for each question that they can answer. Where several
// window systems share, it is about the first.
std::vector<std::string> advice(const Record& record);

}  // namespace clgl::bench
