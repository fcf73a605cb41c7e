#include "results/json.hpp"

#include <cmath>

#include "results/call_log.hpp"
#include "results/test_name.hpp"

namespace clgl {
namespace {

using Strings = std::vector<std::string>;

template <class Value>
void set_unless_empty(Json& json, const char* key, const Value& value) {
  if (!value.empty()) json[key] = value;
}

template <NamedEnum E>
std::optional<E> optional_enum(const Json& json, const char* key) {
  const auto found = json.find(key);
  if (found == json.end() || found->is_null()) return std::nullopt;
  return enum_from_name<E>(*found);
}

constexpr std::pair<const char*, std::string Failure::*> optional_texts[] = {
    {"call", &Failure::call},         {"got", &Failure::got},
    {"expected", &Failure::expected}, {"requirement", &Failure::requirement},
    {"place", &Failure::place},       {"released_message", &Failure::released_message}};

// Finer digits are noise, and would only lengthen the files.
double to_milliseconds(double seconds) { return std::round(seconds * 1000) / 1000; }

Json quirk_choice_to_json(const QuirkChoice& choice) {
  if (choice.none) return {{"none", true}};
  Json json = Json::object();
  for (const auto& folder : choice.folders) json["folders"].push_back(folder.string());
  set_unless_empty(json, "extra", choice.extra.string());
  return json;
}

QuirkChoice quirk_choice_from_json(const Json& json) {
  QuirkChoice choice{.extra = utf8_path(json.value("extra", "")), .none = json.value("none", false)};
  for (const auto& folder : json.value("folders", Strings{})) choice.folders.push_back(utf8_path(folder));
  return choice;
}

}  // namespace

void to_json(Json& json, const Failure& failure) {
  json = {{"kind", name_of(failure.kind)}, {"message", failure.message}};
  for (const auto& [key, field] : optional_texts) set_unless_empty(json, key, failure.*field);
  if (failure.known) json["known"] = true;
  if (failure.repetition > 0) json["repetition"] = failure.repetition;
}

void from_json(const Json& json, Failure& failure) {
  failure = {.kind = enum_from_name<FailureKind>(json.at("kind")),
             .message = json.at("message"),
             .known = json.value("known", false),
             .repetition = json.value("repetition", 0)};
  for (const auto& [key, field] : optional_texts) failure.*field = json.value(key, "");
}

void to_json(Json& json, const TestResult& result) {
  json = result.parts;
  json["name"] = result.name;
  json["suite"] = result.suite;
  json["requirements"] = result.requirements;
  json["seconds"] = to_milliseconds(result.seconds);
  json["message"] = result.message;
  json["outcome"] = name_of(result.outcome);
  json["verdict"] = name_of(result.verdict);
  set_unless_empty(json, "failures", result.failures);
  if (!result.calls.calls.empty()) json["calls"] = result.calls;
  set_unless_empty(json, "details", result.details);
  set_unless_empty(json, "hint", result.hint);
  if (result.winsys) json["winsys"] = name_of(*result.winsys);
  if (result.route) json["route"] = name_of(*result.route);
  if (result.alone) json["alone"] = name_of(*result.alone);
  if (const auto& counts = result.repetitions)
    json["repetitions"] = {{"runs", counts->runs}, {"passed", counts->passed}, {"failed", counts->failed}};
  for (const auto& [role, file] : result.pictures) {
    json["pictures"].push_back({{"role", role}, {"file", file.generic_string()}});
  }
  if (result.quirk) {
    json["quirk"] = {{"reason", result.quirk->reason}, {"location", result.quirk->location}};
    set_unless_empty(json["quirk"], "link", result.quirk->link);
    set_unless_empty(json["quirk"], "base_gap", result.quirk->base_gap);
  }
}

void from_json(const Json& json, TestResult& result) {
  result = {.name = json.at("name"),
            .suite = json.at("suite"),
            .winsys = optional_enum<Winsys>(json, "winsys"),
            .route = optional_enum<RouteName>(json, "route"),
            .requirements = json.value("requirements", Strings{}),
            .seconds = json.value("seconds", 0.0),
            .outcome = enum_from_name<Outcome>(json.at("outcome")),
            .message = json.value("message", ""),
            .details = json.value("details", ""),
            .alone = optional_enum<Outcome>(json, "alone"),
            .verdict = enum_from_name<Verdict>(json.at("verdict")),
            .hint = json.value("hint", "")};
  const bool has_parts = json.contains("family") && json.contains("behaviour");
  result.parts = has_parts ? json.get<TestParts>() : parts_from_name(result.name, result.winsys);
  if (is_failure(result.outcome)) {
    result.failures = json.value("failures", std::vector<Failure>{});
    if (result.failures.empty()) result.failures = failures_in_message(result.outcome, result.message, result.details);
  }
  if (const auto counts = json.find("repetitions"); counts != json.end() && !counts->is_null())
    result.repetitions = Repetitions{counts->at("runs"), counts->at("passed"), counts->at("failed")};
  result.calls = json.value("calls", CallList{});
  for (const auto& picture : json.value("pictures", Json::array_t{})) {
    result.pictures.push_back({picture.at("role"), utf8_path(picture.at("file").get<std::string>())});
  }
  if (const auto quirk = json.find("quirk"); quirk != json.end() && !quirk->is_null()) {
    result.quirk = QuirkNote{quirk->at("reason"), quirk->value("link", ""), quirk->value("location", ""),
                             quirk->value("base_gap", "")};
  }
}

void to_json(Json& json, const Selection& selection) {
  json = Json::object();
  set_unless_empty(json, "filters", selection.filters);
  set_unless_empty(json, "suites", selection.suites);
  for (const auto winsys : selection.winsys) json["winsys"].push_back(name_of(winsys));
  for (const auto route : selection.routes) json["routes"].push_back(name_of(route));
  if (selection.shard.count > 1) json["shard"] = {{"index", selection.shard.index}, {"count", selection.shard.count}};
}

void from_json(const Json& json, Selection& selection) {
  selection = {.filters = json.value("filters", Strings{}), .suites = json.value("suites", Strings{})};
  for (const auto& name : json.value("winsys", Strings{})) selection.winsys.push_back(enum_from_name<Winsys>(name));
  for (const auto& name : json.value("routes", Strings{})) selection.routes.push_back(enum_from_name<RouteName>(name));
  if (const auto shard = json.find("shard"); shard != json.end()) {
    selection.shard = {shard->at("index"), shard->at("count")};
    if (selection.shard.index < 1 || selection.shard.index > selection.shard.count) {
      throw std::invalid_argument("there is no shard " + json_text(*shard));
    }
  }
}

Json run_header_to_json(const Run& run) {
  Json json{{"complete", run.complete},
            {"device", run.device},
            {"os", run.os},
            {"label", run.label},
            {"seconds", to_milliseconds(run.seconds)}};
  set_unless_empty(json, "fault", run.fault);
  set_unless_empty(json, "gl_device", run.gl_device);
  set_unless_empty(json, "clgl_version", run.clgl_version);
  set_unless_empty(json, "started", run.started);
  set_unless_empty(json, "selection", Json(run.selection));
  set_unless_empty(json, "notes", run.notes);
  if (run.repeat > 1) json["repeat"] = run.repeat;
  if (run.timeout) json["timeout"] = *run.timeout;
  if (run.jobs) json["jobs"] = *run.jobs;
  set_unless_empty(json, "quirks", quirk_choice_to_json(run.quirks));
  return json;
}

Run run_header_from_json(const Json& json) {
  return {.device = json.at("device"),
          .os = json.value("os", ""),
          .label = json.value("label", ""),
          .fault = json.value("fault", ""),
          .gl_device = json.value("gl_device", ""),
          .clgl_version = json.value("clgl_version", ""),
          .started = json.value("started", ""),
          .seconds = json.value("seconds", 0.0),
          .selection = json.value("selection", Selection{}),
          .repeat = json.value("repeat", 1),
          .timeout = json.contains("timeout") ? std::optional(json["timeout"].get<double>()) : std::nullopt,
          .jobs = json.contains("jobs") ? std::optional(json["jobs"].get<std::size_t>()) : std::nullopt,
          .quirks = quirk_choice_from_json(json.value("quirks", Json::object())),
          .complete = json.at("complete"),
          .notes = json.value("notes", Strings{})};
}

}  // namespace clgl
