#pragma once

#include "results/run.hpp"

namespace clgl {

// Equal for failures of one cause, and fit to show: the outcome and the message's first line, up to any semicolon and
// with N for each number. "fail: N of N texels differ".
std::string cause_of(const Failure& failure);
// Of its main failure.
std::string cause_of(const TestResult& result);

// Whether a text has a cause's N in it, which a reader then needs explained.
bool has_number_mark(std::string_view text);

// The most telling stretch of the cause that is the same in every run, for the `message` of a quirk entry.
std::string steady_part_of(std::string_view message);

}  // namespace clgl
