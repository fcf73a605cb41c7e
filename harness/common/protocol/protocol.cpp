#include "protocol/protocol.hpp"

#include "catalogue/json.hpp"
#include "results/benchmark_json.hpp"
#include "results/json.hpp"

namespace clgl {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GlDevice, name, environment)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramOrder, seed, number, avoided, steps, first_line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepReport, line, runs, is_gl_alone, features)
}  // namespace clgl

namespace clgl::bench {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timing, iterations, seconds, cpu_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, name, state, reason, timings, series, size)
}  // namespace clgl::bench

namespace clgl::protocol {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceAddress, platform, device)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Effort, small_sizes_only, checks_data, repetitions, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChosenDevice, device, address, environment)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestsListed, tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BenchmarksListed, benchmarks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoaderMissing, cause)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceFound, device, address, exists)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GlFound, info, other_devices)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Probed, sharing, detail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Began, test)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Checking, requirement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failed, failure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ended, result)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measured, result)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dying, call, other_call)
void to_json(Json& json, const Done&) { json = Json::object(); }
void from_json(const Json&, Done&) {}

namespace {

constexpr std::array<std::string_view, std::variant_size_v<Event>> event_names{"tests_listed",   "benchmarks_listed",
                                                                               "loader_missing", "device_found",
                                                                               "gl_found",       "probed",
                                                                               "began",          "checking",
                                                                               "failed",         "ended",
                                                                               "measured",       "dying",
                                                                               "done",           "step"};

template <std::size_t index = 0>
Event event_named(const std::string& name, const Json& json) {
  if constexpr (index < event_names.size()) {
    if (name == event_names[index]) return json.get<std::variant_alternative_t<index, Event>>();
    return event_named<index + 1>(name, json);
  } else {
    throw std::invalid_argument("unknown event " + name);
  }
}

}  // namespace

std::string encode(const Job& job) {
  return json_text({{"task", job.task},
                    {"address", job.address},
                    {"device", job.device},
                    {"winsys", job.winsys},
                    {"route", job.route},
                    {"tests", job.tests},
                    {"declarations", job.declarations},
                    {"picture_folder", job.picture_folder.string()},
                    {"effort", job.effort},
                    {"call_folder", job.call_folder.string()},
                    {"recording_file", job.recording_file.string()},
                    {"programs", job.programs},
                    {"library", job.library}});
}

Job decode_job(std::string_view line) {
  const auto json = Json::parse(line);
  return {json.at("task"),
          json.at("address"),
          json.at("device"),
          json.at("winsys"),
          json.at("route"),
          json.at("tests"),
          json.at("declarations"),
          utf8_path(json.at("picture_folder").get<std::string>()),
          json.at("effort"),
          utf8_path(json.at("call_folder").get<std::string>()),
          utf8_path(json.at("recording_file").get<std::string>()),
          json.at("programs"),
          json.at("library")};
}

std::string encode(const ChosenDevice& chosen) { return json_text(chosen); }

ChosenDevice decode_chosen_device(std::string_view text) { return Json::parse(text); }

std::string encode(const Event& event) {
  Json json = std::visit([](const auto& content) { return Json(content); }, event);
  json["event"] = event_names[event.index()];
  return json_text(json);
}

Event decode_event(std::string_view line) {
  const auto json = Json::parse(line);
  return event_named(json.at("event"), json);
}

}  // namespace clgl::protocol
