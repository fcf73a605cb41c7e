#include "bench/record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/titles.hpp"

namespace clgl::bench {

std::string Record::fact(const std::string& key) const { return context.contains(key) ? context.at(key) : ""; }

std::size_t Record::count(State state) const {
  return std::count_if(results.begin(), results.end(), [&](const Result& result) { return result.state == state; });
}

std::map<std::string, std::string> context_of(const Device& device) {
  std::map<std::string, std::string> context{{"device_id", device.id},
                                             {"cl_device", device.name},
                                             {"cl_vendor", device.vendor},
                                             {"cl_platform", device.platform},
                                             {"cl_platform_version", device.platform_version},
                                             {"cl_device_version", device.device_version},
                                             {"cl_driver_version", device.driver_version}};
  if (device.is_reference()) context["base"] = device.base;
  for (const auto& [winsys, info] : device.winsys) {
    const std::string prefix(name_of(winsys));
    context[prefix + "_sharing"] = name_of(info.sharing);
    if (info.sharing == Sharing::no_gl) continue;
    for (const auto& [route, other] : info.other_routes)
      context[fmt::format("{}_{}", prefix, name_of(route))] = name_of(other.sharing);
    context[prefix + "_renderer"] = info.gl_renderer;
    context[prefix + "_version"] = info.gl_version;
  }
  return context;
}

std::vector<std::string> titles_of(std::span<const Record> records) {
  std::vector<std::string> titles;
  for (const auto& record : records)
    titles.push_back(record.context.contains("device_id") ? record.fact("device_id") : record.source.string());

  const auto tell_apart_by = [&](auto detail_of) {
    tell_apart(titles, [&](std::size_t i) { return detail_of(i).empty() ? "" : fmt::format(" ({})", detail_of(i)); });
  };
  for (const char* key : {"label", "cl_driver_version", "fault"})
    tell_apart_by([&](std::size_t i) { return records[i].fact(key); });
  tell_apart_by([&](std::size_t i) { return records[i].source.string(); });
  tell_apart_by([](std::size_t i) { return std::to_string(i + 1); });
  return titles;
}

}  // namespace clgl::bench
