#pragma once

#include "catalogue/json.hpp"
#include "results/benchmark.hpp"

namespace clgl::bench {

// The readers throw Json::exception or std::invalid_argument.
void to_json(Json& json, const Quantity& quantity);
void from_json(const Json& json, Quantity& quantity);
void to_json(Json& json, const Series& series);
void from_json(const Json& json, Series& series);
void to_json(Json& json, const Spec& spec);
void from_json(const Json& json, Spec& spec);

}  // namespace clgl::bench
