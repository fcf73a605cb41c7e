#pragma once

#include "results/run.hpp"

// A line for each call, which starts with its thread if there are several.
namespace clgl {

std::vector<std::string> all_calls(const TestResult& result);

// Up to the call that failed, crashed or hung, or else up to the check that failed.
std::vector<std::string> last_calls(const TestResult& result, std::size_t count);

}  // namespace clgl
