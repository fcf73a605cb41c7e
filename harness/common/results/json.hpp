#pragma once

#include "catalogue/json.hpp"
#include "results/run.hpp"

namespace clgl {

// Optional fields that are empty are left out. The readers throw Json::exception or std::invalid_argument.
void to_json(Json& json, const Failure& failure);
void from_json(const Json& json, Failure& failure);
void to_json(Json& json, const TestResult& result);
void from_json(const Json& json, TestResult& result);
void to_json(Json& json, const Selection& selection);
void from_json(const Json& json, Selection& selection);

// All of a run but its tests.
Json run_header_to_json(const Run& run);
Run run_header_from_json(const Json& json);

}  // namespace clgl
