#pragma once

#include <nlohmann/json.hpp>

#include "catalogue/test_spec.hpp"

namespace clgl {

using Json = nlohmann::json;

// Bytes that are not UTF-8, which a driver may put in any string, become U+FFFD.
std::string json_text(const Json& value, int indent = -1);

template <NamedEnum E>
E enum_from_name(const std::string& name) {
  const auto value = from_name<E>(name);
  if (!value) throw std::invalid_argument("unknown name \"" + name + '"');
  return *value;
}

// The readers throw Json::exception or std::invalid_argument.
void to_json(Json& json, const WinsysInfo& info);
void from_json(const Json& json, WinsysInfo& info);
void to_json(Json& json, const Device& device);
void from_json(const Json& json, Device& device);
void to_json(Json& json, const TestParts& parts);
void from_json(const Json& json, TestParts& parts);
void to_json(Json& json, const TestSpec& test);
void from_json(const Json& json, TestSpec& test);

}  // namespace clgl
