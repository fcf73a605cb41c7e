#include "catalogue/json.hpp"

namespace clgl {

using Strings = std::vector<std::string>;

std::string json_text(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void to_json(Json& json, const WinsysInfo& info) {
  json = {{"sharing", name_of(info.sharing)}, {"shares", info.shares()},     {"detail", info.detail},
          {"gl_device", info.gl_device},      {"gl_vendor", info.gl_vendor}, {"gl_renderer", info.gl_renderer},
          {"gl_version", info.gl_version}};
  for (const auto& [route, found] : info.other_routes)
    json["routes"][name_of(route)] = {
        {"sharing", name_of(found.sharing)}, {"shares", found.shares()}, {"detail", found.detail}};
}

void from_json(const Json& json, WinsysInfo& info) {
  info = {.sharing = enum_from_name<Sharing>(json.at("sharing")),
          .detail = json.value("detail", ""),
          .gl_device = json.value("gl_device", ""),
          .gl_vendor = json.value("gl_vendor", ""),
          .gl_renderer = json.value("gl_renderer", ""),
          .gl_version = json.value("gl_version", "")};
  for (const auto& [name, found] : json.value("routes", Json::object_t{}))
    info.other_routes[enum_from_name<RouteName>(name)] = {enum_from_name<Sharing>(found.at("sharing")),
                                                          found.value("detail", "")};
}

void to_json(Json& json, const Device& device) {
  json = {{"id", device.id},
          {"name", device.name},
          {"vendor", device.vendor},
          {"platform", device.platform},
          {"platform_version", device.platform_version},
          {"device_version", device.device_version},
          {"driver_version", device.driver_version},
          {"gpu", device.gpu},
          {"images", device.images},
          {"extensions", device.extensions},
          {"winsys", Json::object()}};
  if (!device.loader.empty()) json["loader"] = device.loader;
  if (device.is_reference()) json["base"] = device.base;
  for (const auto& [winsys, info] : device.winsys) json["winsys"][name_of(winsys)] = info;
}

void from_json(const Json& json, Device& device) {
  device = {.id = json.at("id"),
            .name = json.at("name"),
            .vendor = json.value("vendor", ""),
            .platform = json.value("platform", ""),
            .platform_version = json.value("platform_version", ""),
            .device_version = json.value("device_version", ""),
            .driver_version = json.value("driver_version", ""),
            .loader = json.value("loader", ""),
            .base = json.value("base", ""),
            .gpu = json.value("gpu", false),
            .images = json.value("images", false),
            .extensions = json.value("extensions", Strings{})};
  for (const auto& [name, info] : json.value("winsys", Json::object_t{})) {
    device.winsys[enum_from_name<Winsys>(name)] = info.get<WinsysInfo>();
  }
}

void to_json(Json& json, const TestParts& parts) {
  json = {{"family", parts.family}, {"behaviour", parts.behaviour}};
  if (!parts.test_case.empty()) json["case"] = parts.test_case;
}

void from_json(const Json& json, TestParts& parts) {
  parts = {json.at("family"), json.at("behaviour"), json.value("case", "")};
}

void to_json(Json& json, const TestSpec& test) {
  json = test.parts;
  json["name"] = test.name;
  json["suite"] = test.suite;
  json["winsys"] = test.winsys ? Json(name_of(*test.winsys)) : Json();
  json["route"] = test.route ? Json(name_of(*test.route)) : Json();
  json["requirements"] = test.requirements();
  json["covers"] = test.covers;
  json["needs"] = Json::array();
  for (const auto& need : test.needs) json["needs"].push_back(to_string(need));
  json["time_limit"] = test.time_limit.count();
  json["observes"] = test.observes;
  json["isolated"] = test.isolated;
}

void from_json(const Json& json, TestSpec& test) {
  test = {.name = json.at("name"),
          .parts = json.get<TestParts>(),
          .suite = json.at("suite"),
          .covers = json.at("covers"),
          .cites = json.at("requirements"),
          .time_limit = std::chrono::seconds(json.at("time_limit").get<int>()),
          .observes = json.at("observes"),
          .isolated = json.at("isolated")};
  for (const auto& id : test.covers) std::erase(test.cites, id);
  if (!json.at("winsys").is_null()) test.winsys = enum_from_name<Winsys>(json.at("winsys"));
  if (!json.at("route").is_null()) test.route = enum_from_name<RouteName>(json.at("route"));
  for (const auto& need : json.at("needs")) test.needs.push_back(parse_need(need.get<std::string>()));
}

}  // namespace clgl
