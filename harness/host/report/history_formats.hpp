#pragma once

#include "catalogue/json.hpp"
#include "report/history.hpp"

// Histories in the other formats of `clgl compare`.
namespace clgl {

std::string history_markdown(const History& history, std::size_t most_causes);
std::string history_markdown(const BenchmarkHistory& history, std::size_t most_lines);

// With every cause.
Json history_json(const History& history);

}  // namespace clgl
