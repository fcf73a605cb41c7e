#include "results/benchmark_json.hpp"

namespace clgl::bench {

void to_json(Json& json, const Quantity& quantity) { json = {{"axis", quantity.axis}, {"value", quantity.value}}; }

void from_json(const Json& json, Quantity& quantity) { quantity = {json.at("axis"), json.at("value")}; }

void to_json(Json& json, const Series& series) {
  json = {{"family", series.family}};
  if (!series.test_case.empty()) json["case"] = series.test_case;
  if (series.parameter.value > 0) json["parameter"] = series.parameter;
  if (!series.variant.empty()) json["variant"] = series.variant;
  if (series.winsys) json.update({{"winsys", name_of(*series.winsys)}, {"route", name_of(series.route)}});
}

void from_json(const Json& json, Series& series) {
  series = {.family = json.at("family"),
            .test_case = json.value("case", ""),
            .parameter = json.value("parameter", Quantity{}),
            .variant = json.value("variant", "")};
  if (json.contains("winsys")) series.winsys = enum_from_name<Winsys>(json.at("winsys"));
  if (json.contains("route")) series.route = enum_from_name<RouteName>(json.at("route"));
}

void to_json(Json& json, const Spec& spec) {
  json = {{"series", spec.series}, {"size", spec.size}, {"needs", Json::array()}};
  for (const auto& need : spec.needs) json["needs"].push_back(clgl::to_string(need));
}

void from_json(const Json& json, Spec& spec) {
  spec = {.series = json.at("series").get<Series>(), .size = json.at("size").get<Quantity>()};
  for (const auto& need : json.at("needs")) spec.needs.push_back(parse_need(need.get<std::string>()));
}

}  // namespace clgl::bench
