// A comparison of test runs for programs.

#include "catalogue/json.hpp"
#include "report/comparison.hpp"
#include "report/history_formats.hpp"
#include "report/wording.hpp"

namespace clgl {
namespace {

Json compared_run_json(const Run& run) {
  const Counts counts(run.tests);
  Json json{{"path", run.source.string()},
            {"device", run.device.id},
            {"driver_version", trimmed(run.device.driver_version)},
            {"label", run.label},
            {"os", run.os},
            {"complete", run.complete},
            {"notes", caveats(run)}};
  for (std::size_t i = 0; i < names_of(Status{}).size(); ++i)
    json["counts"][std::string(name_of(static_cast<Status>(i)))] = counts[static_cast<Status>(i)];
  return json;
}

Json compared_result_json(const TestResult* result) {
  if (result == nullptr) return nullptr;
  return {{"outcome", name_of(result->outcome)}, {"verdict", name_of(result->verdict)}, {"message", result->message}};
}

Json compared_test_json(const TestRow& row) {
  Json json{{"name", row.first->name}, {"requirements", row.first->requirements}};
  for (const auto* result : row.results) json["results"].push_back(compared_result_json(result));
  return json;
}

Json old_and_new_json(const OldAndNew& pair, std::span<const Run> runs) {
  const auto index_of = [&](const Run* run) { return run != nullptr ? Json(run - runs.data()) : Json(); };
  Json json{{"old", index_of(pair.old_run)},
            {"new", index_of(pair.new_run)},
            {"got_worse", pair.got_worse},
            {"in_both", pair.in_both},
            {"extensions_came", pair.extensions_came},
            {"extensions_went", pair.extensions_went},
            {"window_systems", Json::array()},
            {"tests", Json::array()}};
  if (!pair.complaint.empty()) json["problem"] = pair.complaint;
  for (const auto& [what, before, after] : pair.settings)
    json["window_systems"].push_back({{"what", what}, {"old", before}, {"new", after}});
  for (std::size_t i = 0; i < names_of(Change{}).size(); ++i)
    json["counts"][std::string(name_of(static_cast<Change>(i)))] = pair.count(static_cast<Change>(i));
  for (const auto& [change, groups] : pair.changes) {
    for (const auto& [summary, tests] : groups) {
      for (const auto& row : tests)
        json["tests"].emplace_back(compared_test_json(row)).update({{"change", name_of(change)}, {"summary", summary}});
    }
  }
  return json;
}

Json differences_json(const Differences& differences) {
  Json json{{"test_count", differences.test_count}, {"extensions", Json::object()}, {"tests", Json::array()}};
  for (const auto& [numbers, extensions] : differences.extensions) {
    for (const auto extension : extensions) {
      for (const auto number : numbers) json["extensions"][std::string(extension)].push_back(number - 1);
    }
  }
  for (const auto& [summary, tests] : differences.tests) {
    for (const auto& row : tests) json["tests"].push_back(compared_test_json(row));
  }
  return json;
}

}  // namespace

Json comparison_json(const Comparison& comparison) {
  Json json{{"schema", 1}, {"got_worse", comparison.got_worse}};
  for (const auto& run : comparison.runs) json["runs"].push_back(compared_run_json(run));
  for (const auto& pair : comparison.devices) json["devices"].push_back(old_and_new_json(pair, comparison.runs));
  if (comparison.differences) json["differences"] = differences_json(*comparison.differences);
  for (const auto& history : histories_of(comparison.runs)) json["histories"].push_back(history_json(history));
  return json;
}

}  // namespace clgl
