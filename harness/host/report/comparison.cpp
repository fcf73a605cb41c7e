#include "report/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "report/wording.hpp"
#include "results/files.hpp"
#include "results/json_file.hpp"

namespace clgl {
namespace {

std::vector<std::string_view> extensions_only_in(const Device& device, const Device& other) {
  std::set<std::string_view> names(device.extensions.begin(), device.extensions.end());
  for (const auto& extension : other.extensions) names.erase(extension);
  return {names.begin(), names.end()};
}

std::vector<SettingChange> setting_changes(const Device& old_device, const Device& new_device) {
  std::vector<SettingChange> changes;
  for (const auto& [winsys, before] : old_device.winsys) {
    const auto after = new_device.winsys.find(winsys);
    if (after == new_device.winsys.end()) continue;
    for (const RouteName route : every_route) {
      const bool both_tried_it = route == RouteName::gl_sharing ||
                                 (before.other_routes.contains(route) && after->second.other_routes.contains(route));
      if (!both_tried_it || before.by(route).sharing == after->second.by(route).sharing) continue;
      changes.push_back({"Sharing on " + Passage{route, winsys}.in_words(), sharing_state(before.by(route)),
                         sharing_state(after->second.by(route))});
    }
    if (before.gl_version != after->second.gl_version && !before.gl_version.empty() &&
        !after->second.gl_version.empty()) {
      changes.push_back({fmt::format("GL on {}", name_of(winsys)), before.gl_version, after->second.gl_version});
    }
  }
  return changes;
}

// Another device may have other window systems, and a run's own options name what it leaves out. A suite that is
// missing from merged parts is lost all the same: a ctest entry that wrote nothing looks like one that was not asked
// for.
bool is_a_loss(const TestResult& missing, const Run& old_run, const Run& new_run) {
  const Selection& asked = new_run.selection;
  const bool has_its_suite = asked.suites.empty() || new_run.is_merged || contains(asked.suites, missing.suite);
  const bool has_its_winsys = asked.winsys.empty() || !missing.winsys || contains(asked.winsys, *missing.winsys);
  const bool has_its_route = asked.routes.empty() || contains(asked.routes, missing.route_or_default());
  return old_run.device.id == new_run.device.id && has_its_suite && has_its_winsys && has_its_route &&
         passes_filters(asked.filters, missing.name, missing.requirements);
}

bool have_a_test_in_common(const Run& a, const Run& b) {
  const auto rows = tests_side_by_side(std::array{&a, &b});
  return std::any_of(rows.begin(), rows.end(),
                     [](const TestRow& row) { return row.results[0] != nullptr && row.results[1] != nullptr; });
}

OldAndNew compare_old_and_new(const Run& old_run, const Run& new_run, bool allow_missing) {
  OldAndNew pair{&old_run, &new_run, setting_changes(old_run.device, new_run.device),
                 extensions_only_in(new_run.device, old_run.device),
                 extensions_only_in(old_run.device, new_run.device)};
  std::size_t lost = 0;
  for (const auto& row : tests_side_by_side(std::array{&old_run, &new_run})) {
    const auto& results = row.results;
    pair.in_both += results[0] != nullptr && results[1] != nullptr ? 1 : 0;
    const auto change = change_between({old_run, results[0]}, {new_run, results[1]});
    if (!change) continue;
    pair.changes[*change][outcome_in_words(results[0]) + " -> " + outcome_in_words(results[1])].push_back(row);
    lost += change == Change::missing && !allow_missing && is_a_loss(*row.first, old_run, new_run) ? 1 : 0;
  }
  // One shard may be held against the same shard of an earlier run.
  const bool is_same_shard = new_run.selection.shard.count > 1 && new_run.selection == old_run.selection;
  if (!new_run.complete && (!is_same_shard || pair.count(Change::missing) > 0)) {
    pair.complaint = fmt::format("The new run is incomplete, and lacks {} of the old one.",
                                 count_of(pair.count(Change::missing), "test"));
  } else if (lost > 0) {
    pair.complaint =
        fmt::format("The new run lacks {}. If that is meant, give --allow-missing.", count_of(lost, "test"));
  }
  pair.got_worse = !pair.complaint.empty() ||
                   pair.count(Change::regression) + pair.count(Change::new_failure) + pair.count(Change::new_skip) > 0;
  return pair;
}

bool names_one_device(std::span<const Run> runs_of_path) {
  return runs_of_path.size() == 1 && !is_folder_of_devices(runs_of_path.front().source, results_file_name);
}

// The new runs of the same device. Of several, those that are most like the old one.
std::vector<const Run*> successors_of(const Run& old_run, std::span<const Run> new_runs) {
  auto successors = pointers_to(new_runs);
  std::erase_if(successors, [&](const Run* run) { return run->device.id != old_run.device.id; });
  const auto prefer = [&](auto is_alike) {
    if (successors.size() > 1 && std::any_of(successors.begin(), successors.end(), is_alike))
      std::erase_if(successors, std::not_fn(is_alike));
  };
  prefer([&](const Run* run) { return run->os == old_run.os; });
  prefer([&](const Run* run) { return run->label == old_run.label; });
  prefer([&](const Run* run) { return run->fault == old_run.fault; });
  prefer([&](const Run* run) { return run->selection == old_run.selection; });
  return successors;
}

OldAndNew judge_new_device(const Run& run) {
  const auto is_unexplained = [](const TestResult& test) { return is_failure(test.outcome) && test.is_red(); };
  const auto failures = static_cast<std::size_t>(std::ranges::count_if(run.tests, is_unexplained));
  return {.new_run = &run,
          .complaint = failures > 0 ? fmt::format("It has {}.", count_of(failures, "unexpected failure")) : "",
          .got_worse = failures > 0 || !run.complete};
}

Comparison compare_device_by_device(std::span<const Run> old_runs, std::span<const Run> new_runs, bool allow_missing) {
  Comparison whole{.is_device_by_device = true};
  const fs::path& new_path = new_runs.front().source;
  // A path that names one device's results asks for no others.
  const bool needs_each_device = !allow_missing && !names_one_device(new_runs);
  std::set<const Run*> compared;
  for (const auto& old_run : old_runs) {
    const auto successors = successors_of(old_run, new_runs);
    for (const Run* new_run : successors)
      whole.devices.push_back(compare_old_and_new(old_run, *new_run, allow_missing));
    compared.insert(successors.begin(), successors.end());
    if (!successors.empty()) continue;
    const std::string complaint = needs_each_device ? missing_device_text(old_run.device.id, new_path) : "";
    whole.devices.push_back({.old_run = &old_run, .complaint = complaint, .got_worse = needs_each_device});
  }
  for (const auto& run : new_runs) {
    if (!compared.contains(&run)) whole.devices.push_back(judge_new_device(run));
  }
  whole.got_worse = std::ranges::any_of(whole.devices, &OldAndNew::got_worse);
  if (compared.empty() && !whole.got_worse) {
    throw UserError(
        fmt::format("{} and {} have no device in common", old_runs.front().source.string(), new_path.string()));
  }
  return whole;
}

std::map<RunNumbers, std::vector<std::string_view>> extension_differences(std::span<const Run> runs) {
  std::map<std::string_view, RunNumbers> holders;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const auto& extension : runs[i].device.extensions) append_if_new(holders[extension], i + 1);
  }
  std::map<RunNumbers, std::vector<std::string_view>> by_holders;
  for (const auto& [extension, numbers] : holders) {
    if (numbers.size() < runs.size()) by_holders[numbers].push_back(extension);
  }
  return by_holders;
}

Comparison find_differences(std::span<const Run> runs) {
  const auto rows = tests_side_by_side(pointers_to(runs));
  Differences differences{.extensions = extension_differences(runs), .test_count = rows.size()};
  for (const auto& row : rows) {
    std::map<std::string, RunNumbers> runs_by_outcome;
    for (std::size_t i = 0; i < row.results.size(); ++i) {
      const auto* result = row.results[i];
      const bool needs_words = result == nullptr || result->outcome == Outcome::observed;
      runs_by_outcome[needs_words ? outcome_in_words(result) : std::string(name_of(result->outcome))].push_back(i + 1);
    }
    if (runs_by_outcome.size() == 1) continue;
    std::vector<std::string> parts;
    for (const auto& [outcome, numbers] : runs_by_outcome)
      parts.push_back(fmt::format("{} on {}", outcome, fmt::join(numbers, ", ")));
    differences.tests[fmt::to_string(fmt::join(parts, " | "))].push_back(row);
  }
  return {.differences = std::move(differences), .got_worse = !std::ranges::all_of(runs.subspan(1), &Run::complete)};
}

Comparison compare_two_runs(const Run& old_run, const Run& new_run, bool allow_missing) {
  if (new_run.complete && !have_a_test_in_common(old_run, new_run)) {
    throw UserError(fmt::format("{} and {} have no test in common", old_run.source.string(), new_run.source.string()));
  }
  const OldAndNew pair = compare_old_and_new(old_run, new_run, allow_missing);
  return {.devices = {pair}, .got_worse = pair.got_worse};
}

// The runs come in the order of their paths.
Comparison compare_as_fits(std::span<const Run> runs, bool allow_missing) {
  const auto count_from = [&](const fs::path& path) {
    return std::count_if(runs.begin(), runs.end(), [&](const Run& run) { return run.source == path; });
  };
  if (runs.size() == 2 && runs[0].device.id == runs[1].device.id)
    return compare_two_runs(runs[0], runs[1], allow_missing);
  const auto old_runs = runs.first(count_from(runs.front().source));
  const auto new_runs = runs.last(count_from(runs.back().source));
  const bool has_two_paths =
      runs.front().source != runs.back().source && old_runs.size() + new_runs.size() == runs.size();
  if (!has_two_paths) return find_differences(runs);
  // Two different devices are compared on purpose only where a path names one, or a loss is allowed.
  if (runs.size() == 2 && (names_one_device(old_runs) || names_one_device(new_runs) || allow_missing))
    return compare_two_runs(runs[0], runs[1], allow_missing);
  return compare_device_by_device(old_runs, new_runs, allow_missing);
}

}  // namespace

std::size_t OldAndNew::count(Change change) const {
  std::size_t count = 0;
  if (!changes.contains(change)) return count;
  for (const auto& [heading, tests] : changes.at(change)) count += tests.size();
  return count;
}

std::string missing_device_text(std::string_view id, const fs::path& new_folder) {
  return fmt::format("{} is missing from {}. If that is meant, give --allow-missing or name two devices' own files.",
                     id, new_folder.string());
}

Comparison compare_runs(std::span<const Run> runs, bool allow_missing) {
  if (runs.size() < 2) {
    std::string message = "there is only one run to compare (its shards and suites count as one)";
    for (const auto& run : runs) message += run.notes.empty() ? "" : fmt::format(". {}", fmt::join(run.notes, " "));
    throw UserError(clean_text(message));
  }
  auto comparison = compare_as_fits(runs, allow_missing);
  comparison.runs = runs;
  return comparison;
}

}  // namespace clgl
