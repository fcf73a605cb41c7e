#include "report/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "report/change.hpp"
#include "report/test_table.hpp"
#include "report/wording.hpp"
#include "results/files.hpp"
#include "results/json_file.hpp"

namespace clgl {
namespace {

constexpr std::array<std::string_view, 9> change_headings{"Regressions",
                                                          "New failures in tests that already failed",
                                                          "New skips",
                                                          "Not in the new run",
                                                          "Fixes",
                                                          "Still failing, in another way",
                                                          "Listed flakes",
                                                          "Changed observations",
                                                          "Run for the first time"};

// Names of tests, under a line that says what they have in common.
using NamesByHeading = std::map<std::string, std::vector<std::string_view>>;

struct CompareRules {
  std::size_t most_names;
  bool allow_missing;
};

std::string name_lists(const NamesByHeading& groups, std::size_t most_names) {
  std::string text;
  for (const auto& [heading, names] : groups) {
    text += fmt::format("  {} ({})\n", heading, count_of(names.size(), "test"));
    for (std::size_t i = 0; i < std::min(names.size(), most_names); ++i) text += fmt::format("    {}\n", names[i]);
    if (names.size() > most_names)
      text += fmt::format("    ... and {} more (--all lists them)\n", names.size() - most_names);
  }
  return text;
}

std::string introduction(std::string_view role, const Run& run) {
  const auto aside = [](const std::string& text) { return text.empty() ? "" : ", " + text; };
  std::string text =
      fmt::format("{}: {}{}, driver {}{} ({})\n  {}\n", role, run.device.id, aside(run.label),
                  trimmed(run.device.driver_version), aside(run.os), run.source.string(), to_string(Counts(run.tests)));
  for (const auto& caveat : caveats(run)) text += fmt::format("  {}\n", caveat);
  return text;
}

std::string extensions_only_in(const Device& device, const Device& other, std::string_view heading) {
  std::set<std::string_view> names(device.extensions.begin(), device.extensions.end());
  for (const auto& extension : other.extensions) names.erase(extension);
  return names.empty() ? "" : fmt::format("\n{}:\n  {}\n", heading, fmt::join(names, "\n  "));
}

std::string device_changes(const Device& old_device, const Device& new_device) {
  std::string text;
  for (const auto& [winsys, before] : old_device.winsys) {
    const auto after = new_device.winsys.find(winsys);
    if (after == new_device.winsys.end()) continue;
    for (const RouteName route : every_route) {
      const bool both_tried_it = route == RouteName::gl_sharing ||
                                 (before.other_routes.contains(route) && after->second.other_routes.contains(route));
      if (!both_tried_it || before.by(route).sharing == after->second.by(route).sharing) continue;
      text += fmt::format("  Sharing on {}: {} -> {}\n", Passage{route, winsys}.in_words(),
                          sharing_state(before.by(route)), sharing_state(after->second.by(route)));
    }
    if (before.gl_version != after->second.gl_version && !before.gl_version.empty() &&
        !after->second.gl_version.empty()) {
      text += fmt::format("  GL on {}: {} -> {}\n", name_of(winsys), before.gl_version, after->second.gl_version);
    }
  }
  return (text.empty() ? "" : "\nWindow systems:\n" + text) +
         extensions_only_in(new_device, old_device, "Extensions that came") +
         extensions_only_in(old_device, new_device, "Extensions that went");
}

// Another device may have other window systems, and a run's own options name what it leaves out. A suite that is
// missing from merged parts is lost all the same: a ctest entry that wrote nothing looks like one that was not asked
// for.
bool is_a_loss(const TestResult& missing, const Run& old_run, const Run& new_run) {
  const Selection& asked = new_run.selection;
  const bool has_its_suite = asked.suites.empty() || new_run.is_merged || contains(asked.suites, missing.suite);
  const bool has_its_winsys = asked.winsys.empty() || !missing.winsys || contains(asked.winsys, *missing.winsys);
  return old_run.device.id == new_run.device.id && has_its_suite && has_its_winsys &&
         passes_filters(asked.filters, missing.name);
}

bool have_a_test_in_common(const Run& a, const Run& b) {
  const auto rows = tests_side_by_side(std::array{&a, &b});
  return std::any_of(rows.begin(), rows.end(),
                     [](const TestRow& row) { return row.results[0] != nullptr && row.results[1] != nullptr; });
}

Comparison compare_old_and_new(const Run& old_run, const Run& new_run, CompareRules rules) {
  std::map<Change, NamesByHeading> changes;
  std::map<Change, std::size_t> counts;
  std::size_t in_both = 0;
  std::size_t lost = 0;
  for (const auto& [test, results] : tests_side_by_side(std::array{&old_run, &new_run})) {
    in_both += results[0] != nullptr && results[1] != nullptr ? 1 : 0;
    const auto change = change_between({old_run, results[0]}, {new_run, results[1]});
    if (!change) continue;
    changes[*change][outcome_in_words(results[0]) + " -> " + outcome_in_words(results[1])].push_back(test->name);
    ++counts[*change];
    lost += change == Change::missing && !rules.allow_missing && is_a_loss(*test, old_run, new_run) ? 1 : 0;
  }
  std::string text = introduction("Old", old_run) + introduction("New", new_run);
  text += device_changes(old_run.device, new_run.device);
  for (const auto& [change, groups] : changes) {
    text += fmt::format("\n{}:\n{}", change_headings[static_cast<std::size_t>(change)],
                        name_lists(groups, rules.most_names));
  }
  const std::size_t regressed = counts[Change::regression] + counts[Change::new_failure];
  text += fmt::format("\n{} in both runs: {} regressed, {} newly skipped, {} fixed.\n", count_of(in_both, "test"),
                      regressed, counts[Change::new_skip], counts[Change::fix]);
  // One shard may be held against the same shard of an earlier run.
  const bool is_same_shard = new_run.selection.shard.count > 1 && new_run.selection == old_run.selection;
  const bool is_incomplete = !new_run.complete && (!is_same_shard || counts[Change::missing] > 0);
  if (is_incomplete) {
    text += fmt::format("The new run is incomplete, and lacks {} of the old one.\n",
                        count_of(counts[Change::missing], "test"));
  } else if (lost > 0) {
    text += fmt::format("The new run lacks {}. If that is meant, give --allow-missing.\n", count_of(lost, "test"));
  }
  return {text, regressed + counts[Change::new_skip] + lost > 0 || is_incomplete};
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

Comparison compare_device_by_device(std::span<const Run> old_runs, std::span<const Run> new_runs, CompareRules rules) {
  Comparison whole;
  const auto add = [&](const Run& run, const Comparison& one) {
    whole.text += fmt::format("{}== {}\n{}", whole.text.empty() ? "" : "\n", run.device.id, one.text);
    whole.got_worse = whole.got_worse || one.got_worse;
  };
  const auto only_in = [](const Run& run) { return fmt::format("Only in {}.\n", run.source.string()); };
  const fs::path& new_path = new_runs.front().source;
  // A path that names one device's results asks for no others.
  const bool needs_each_device = !rules.allow_missing && !names_one_device(new_runs);
  std::set<const Run*> compared;
  for (const auto& old_run : old_runs) {
    const auto successors = successors_of(old_run, new_runs);
    for (const Run* new_run : successors) add(old_run, compare_old_and_new(old_run, *new_run, rules));
    compared.insert(successors.begin(), successors.end());
    if (!successors.empty()) continue;
    const std::string complaint = needs_each_device ? missing_device_text(old_run.device.id, new_path) : "";
    add(old_run, {only_in(old_run) + complaint, needs_each_device});
  }
  for (const auto& run : new_runs) {
    if (!compared.contains(&run)) add(run, {only_in(run) + introduction("New", run), !run.complete});
  }
  if (compared.empty() && !whole.got_worse) {
    throw UserError(
        fmt::format("{} and {} have no device in common", old_runs.front().source.string(), new_path.string()));
  }
  return whole;
}

std::string extension_differences(std::span<const Run> runs) {
  std::map<std::string_view, std::set<std::size_t>> holders;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const auto& extension : runs[i].device.extensions) holders[extension].insert(i + 1);
  }
  std::map<std::set<std::size_t>, std::vector<std::string_view>> by_holders;
  for (const auto& [extension, numbers] : holders) {
    if (numbers.size() < runs.size()) by_holders[numbers].push_back(extension);
  }
  std::string text = by_holders.empty() ? "" : "\nExtensions that not all have:\n";
  for (const auto& [numbers, extensions] : by_holders) {
    text += fmt::format("  only {}: {}\n", fmt::join(numbers, ", "), fmt::join(extensions, " "));
  }
  return text;
}

Comparison show_differences(std::span<const Run> runs, std::size_t most_names) {
  std::string text;
  for (std::size_t i = 0; i < runs.size(); ++i) text += introduction(std::to_string(i + 1), runs[i]);
  text += extension_differences(runs);
  const auto rows = tests_side_by_side(pointers_to(runs));
  NamesByHeading groups;
  std::size_t differing = 0;
  for (const auto& [test, results] : rows) {
    std::map<std::string, std::vector<std::size_t>> runs_by_outcome;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const auto* result = results[i];
      const bool needs_words = result == nullptr || result->outcome == Outcome::observed;
      runs_by_outcome[needs_words ? outcome_in_words(result) : std::string(name_of(result->outcome))].push_back(i + 1);
    }
    if (runs_by_outcome.size() == 1) continue;
    std::vector<std::string> parts;
    for (const auto& [outcome, numbers] : runs_by_outcome)
      parts.push_back(fmt::format("{} on {}", outcome, fmt::join(numbers, ", ")));
    groups[fmt::to_string(fmt::join(parts, " | "))].push_back(test->name);
    ++differing;
  }
  if (differing > 0) text += "\nTests that differ:\n" + name_lists(groups, most_names);
  text += fmt::format("\nThe runs differ in {} of {}.\n", differing, count_of(rows.size(), "test"));
  const bool any_incomplete = std::any_of(runs.begin() + 1, runs.end(), [](const Run& run) { return !run.complete; });
  return {text + (any_incomplete ? "A run after the first is incomplete.\n" : ""), any_incomplete};
}

Comparison compare_two_runs(const Run& old_run, const Run& new_run, CompareRules rules) {
  if (new_run.complete && !have_a_test_in_common(old_run, new_run)) {
    throw UserError(fmt::format("{} and {} have no test in common", old_run.source.string(), new_run.source.string()));
  }
  return compare_old_and_new(old_run, new_run, rules);
}

// The runs come in the order of their paths.
Comparison compare_as_fits(std::span<const Run> runs, CompareRules rules) {
  const auto count_from = [&](const fs::path& path) {
    return std::count_if(runs.begin(), runs.end(), [&](const Run& run) { return run.source == path; });
  };
  if (runs.size() == 2 && runs[0].device.id == runs[1].device.id) return compare_two_runs(runs[0], runs[1], rules);
  const auto old_runs = runs.first(count_from(runs.front().source));
  const auto new_runs = runs.last(count_from(runs.back().source));
  const bool has_two_paths =
      runs.front().source != runs.back().source && old_runs.size() + new_runs.size() == runs.size();
  if (!has_two_paths) return show_differences(runs, rules.most_names);
  // Two different devices are compared on purpose only where a path names one, or a loss is allowed.
  if (runs.size() == 2 && (names_one_device(old_runs) || names_one_device(new_runs) || rules.allow_missing))
    return compare_two_runs(runs[0], runs[1], rules);
  return compare_device_by_device(old_runs, new_runs, rules);
}

}  // namespace

std::string missing_device_text(std::string_view id, const fs::path& new_folder) {
  return fmt::format("{} is missing from {}. If that is meant, give --allow-missing or name two devices' own files.\n",
                     id, new_folder.string());
}

Comparison compare_runs(std::span<const Run> runs, std::size_t most_names, bool allow_missing) {
  if (runs.size() < 2) {
    std::string message = "there is only one run to compare (its shards and suites count as one)";
    for (const auto& run : runs) message += run.notes.empty() ? "" : fmt::format(". {}", fmt::join(run.notes, " "));
    throw UserError(clean_text(message));
  }
  auto comparison = compare_as_fits(runs, {most_names, allow_missing});
  comparison.text = clean_text(comparison.text);
  return comparison;
}

}  // namespace clgl
