#include "report/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "report/test_table.hpp"
#include "report/wording.hpp"
#include "results/cause.hpp"

namespace clgl {
namespace {

constexpr std::array<std::string_view, 8> change_headings{"Regressions",
                                                          "New skips",
                                                          "Not in the new run",
                                                          "Fixes",
                                                          "Still failing, in another way",
                                                          "Listed flakes",
                                                          "Changed observations",
                                                          "Run for the first time"};

// Names of tests, under a line that says what they have in common.
using NamesByHeading = std::map<std::string, std::vector<std::string_view>>;

std::string outcome_in_words(const TestResult* result) {
  if (result == nullptr) return "not run";
  if (is_failure(result->outcome)) return cause_of(*result);
  if (result->outcome == Outcome::pass) return "pass";
  return fmt::format("{}: {}", name_of(result->outcome), first_line(result->message));
}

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
    if (before.sharing != after->second.sharing) {
      text += fmt::format("  Sharing on {}: {} -> {}\n", name_of(winsys), sharing_state(before),
                          sharing_state(after->second));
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

Comparison compare_old_and_new(const Run& old_run, const Run& new_run, std::size_t most_names) {
  std::map<Change, NamesByHeading> changes;
  std::map<Change, std::size_t> counts;
  std::size_t in_both = 0;
  for (const auto& [test, results] : tests_side_by_side(std::array{&old_run, &new_run})) {
    in_both += results[0] != nullptr && results[1] != nullptr ? 1 : 0;
    const auto change = change_between(results[0], results[1]);
    if (!change) continue;
    changes[*change][outcome_in_words(results[0]) + " -> " + outcome_in_words(results[1])].push_back(test->name);
    ++counts[*change];
  }
  if (in_both == 0) {
    throw UserError(fmt::format("{} and {} have no test in common", old_run.source.string(), new_run.source.string()));
  }
  std::string text = introduction("Old", old_run) + introduction("New", new_run);
  text += device_changes(old_run.device, new_run.device);
  for (const auto& [change, groups] : changes) {
    text += fmt::format("\n{}:\n{}", change_headings[static_cast<std::size_t>(change)], name_lists(groups, most_names));
  }
  text += fmt::format("\n{} in both runs: {} regressed, {} newly skipped, {} fixed.\n", count_of(in_both, "test"),
                      counts[Change::regression], counts[Change::new_skip], counts[Change::fix]);
  // A run that was asked for less has lost nothing, but one that stopped or lacks a shard may hide anything.
  const bool lost_tests = counts[Change::missing] > 0 && !new_run.complete;
  if (lost_tests)
    text += fmt::format("The new run is incomplete, and lacks {}.\n", count_of(counts[Change::missing], "test"));
  return {text, counts[Change::regression] + counts[Change::new_skip] > 0 || lost_tests};
}

// Two output folders: nothing, unless each device is in each at most once and some device is in both.
std::optional<Comparison> compare_device_by_device(std::span<const Run> runs, std::size_t most_names) {
  std::map<std::string_view, std::array<const Run*, 2>> pairs;
  for (const auto& run : runs) {
    if (run.source != runs.front().source && run.source != runs.back().source) return std::nullopt;
    auto& place = pairs[run.device.id][run.source == runs.front().source ? 0 : 1];
    if (std::exchange(place, &run) != nullptr) return std::nullopt;
  }
  if (pairs.size() == runs.size()) return std::nullopt;
  Comparison whole;
  for (const auto& [id, pair] : pairs) {
    const auto [old_run, new_run] = pair;
    const auto one =
        old_run != nullptr && new_run != nullptr
            ? compare_old_and_new(*old_run, *new_run, most_names)
            : Comparison{fmt::format("Only in {}.\n", (old_run != nullptr ? old_run : new_run)->source.string())};
    whole.text += fmt::format("{}== {}\n{}", whole.text.empty() ? "" : "\n", id, one.text);
    whole.got_worse = whole.got_worse || one.got_worse;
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
  return {text + fmt::format("\nThe runs differ in {} of {}.\n", differing, count_of(rows.size(), "test"))};
}

Comparison compare_as_fits(std::span<const Run> runs, std::size_t most_names) {
  if (runs.size() == 2 && (runs[0].source != runs[1].source || runs[0].device.id == runs[1].device.id)) {
    return compare_old_and_new(runs[0], runs[1], most_names);
  }
  auto by_device = compare_device_by_device(runs, most_names);
  return by_device ? *by_device : show_differences(runs, most_names);
}

}  // namespace

std::optional<Change> change_between(const TestResult* old_result, const TestResult* new_result) {
  if (old_result == nullptr) return Change::newly_run;
  const Outcome before = old_result->outcome;
  if (new_result == nullptr) return before == Outcome::skip ? std::nullopt : std::optional(Change::missing);
  const Outcome after = new_result->outcome;
  if (after == Outcome::skip) return before == Outcome::skip ? std::nullopt : std::optional(Change::new_skip);
  if (outcome_in_words(old_result) == outcome_in_words(new_result)) return std::nullopt;
  const auto is_listed_flake = [](const TestResult* result) {
    return result->verdict == Verdict::flaky && result->quirk;
  };
  if (is_listed_flake(new_result) || (is_listed_flake(old_result) && after == Outcome::pass))
    return Change::listed_flake;
  if (is_failure(after)) return is_failure(before) ? Change::other_failure : Change::regression;
  if (before == Outcome::skip) return Change::newly_run;
  return is_failure(before) && after == Outcome::pass ? Change::fix : Change::observation;
}

Comparison compare_runs(std::span<const Run> runs, std::size_t most_names) {
  if (runs.size() < 2) {
    std::string message = "there is only one run to compare (its shards and suites count as one)";
    for (const auto& run : runs) message += run.notes.empty() ? "" : fmt::format(". {}", fmt::join(run.notes, " "));
    throw UserError(clean_text(message));
  }
  auto comparison = compare_as_fits(runs, most_names);
  comparison.text = clean_text(comparison.text);
  return comparison;
}

}  // namespace clgl
