#pragma once

#include "catalogue/json.hpp"
#include "report/history.hpp"

// Histories in the formats of `clgl compare`.
namespace clgl {

// A table of the causes that came or went, with at most `most_causes` of them, and a count of the others.
std::string history_text(const History& history, std::size_t most_causes);
// A line for each of the first `most_lines` benchmarks.
std::string history_text(const BenchmarkHistory& history, std::size_t most_lines);

std::string history_markdown(const History& history, std::size_t most_causes);
std::string history_markdown(const BenchmarkHistory& history, std::size_t most_lines);

// With every cause.
Json history_json(const History& history);

}  // namespace clgl
