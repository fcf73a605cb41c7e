#include "quirks/quirks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "quirks/table_reader.hpp"

namespace clgl {
namespace {

bool is_skip_entry(const Quirk& quirk) { return quirk.outcome == Expectation::skip; }

// Of the entries that fit, the first is quoted. Ranking them by content makes their order in the files irrelevant.
bool is_quoted_before(const Quirk& a, const Quirk& b) {
  const auto rank = [](const Quirk& quirk) {
    return std::tuple(quirk.outcome, quirk.message.empty(), std::string_view(quirk.reason),
                      std::string_view(quirk.link));
  };
  return rank(a) < rank(b);
}

}  // namespace

QuirkTables load_quirk_tables(std::span<const fs::path> folders) {
  Problems problems;
  auto tables = read_quirk_tables(folders, problems);
  refuse_if_any(problems);
  return tables;
}

DeviceQuirks::DeviceQuirks(const QuirkTables& tables, const Device& device, std::string_view os) : device_(device) {
  entries_[std::nullopt];
  for (const auto winsys : every_winsys) entries_[winsys];
  for (const auto& table : tables) {
    if (!table.driver.matches({device, os, std::nullopt})) continue;
    for (const auto& quirk : table.quirks) {
      for (auto& [winsys, entries] : entries_) {
        const Setting setting{device, os, winsys};
        if (!table.driver.matches(setting)) continue;
        (quirk.covers_versions_of(setting) ? entries.in_force : entries.for_other_versions).push_back(quirks_.size());
      }
      quirks_.push_back(quirk);
    }
  }
  const auto by_rank = [&](std::size_t a, std::size_t b) { return is_quoted_before(quirks_[a], quirks_[b]); };
  for (auto& [winsys, entries] : entries_) {
    std::sort(entries.in_force.begin(), entries.in_force.end(), by_rank);
    std::sort(entries.for_other_versions.begin(), entries.for_other_versions.end(), by_rank);
  }
}

template <class Predicate>
const Quirk* DeviceQuirks::find(const std::vector<std::size_t>& entries, std::string_view test_name,
                                Predicate predicate) const {
  for (const auto index : entries) {
    if (predicate(quirks_[index]) && quirks_[index].lists(test_name)) return &quirks_[index];
  }
  return nullptr;
}

std::optional<QuirkNote> DeviceQuirks::forbids(const TestSpec& test) const {
  const auto* quirk = find(entries_.at(test.winsys).in_force, test.name, is_skip_entry);
  return quirk != nullptr ? std::optional(quirk->note()) : std::nullopt;
}

void DeviceQuirks::judge(TestResult& result) const {
  result.verdict = Verdict::ok;
  result.quirk.reset();
  result.hint.clear();
  const auto& in_force = entries_.at(result.winsys).in_force;
  if (is_failure(result.outcome)) {
    judge_failure(result);
  } else if (result.outcome == Outcome::skip) {
    if (const auto* quirk = find(in_force, result.name, is_skip_entry)) {
      result.verdict = Verdict::known;
      result.quirk = quirk->note();
    }
  } else if (result.outcome == Outcome::pass) {
    const auto* broken = find(in_force, result.name, [](const Quirk& quirk) { return quirk.must_recur(); });
    if (broken == nullptr || find(in_force, result.name, [](const Quirk& quirk) { return !quirk.must_recur(); }))
      return;
    result.verdict = Verdict::fixed;
    result.quirk = broken->note();
    result.hint = fmt::format("Take the test out of {}, or end that entry's version range before {}.",
                              result.quirk->location, trimmed(device_.driver_version));
  }
}

void DeviceQuirks::judge_failure(TestResult& result) const {
  const auto describes_it = [&](const Quirk& quirk) { return quirk.describes(result); };
  if (const auto* quirk = find(entries_.at(result.winsys).in_force, result.name, describes_it)) {
    result.verdict = quirk->outcome == Expectation::flaky ? Verdict::flaky : Verdict::known;
    result.quirk = quirk->note();
  } else {
    result.verdict = result.alone == Outcome::pass ? Verdict::flaky : Verdict::unexpected;
    result.hint = near_miss(result);
  }
}

std::string DeviceQuirks::near_miss(const TestResult& failure) const {
  const auto& entries = entries_.at(failure.winsys);
  const auto describes_it = [&](const Quirk& quirk) { return quirk.describes(failure); };
  if (const auto* quirk = find(entries.for_other_versions, failure.name, describes_it)) {
    if (quirk->version.contains(parse_driver_version(device_.driver_version))) {
      return fmt::format("{} would match but for its gl_version range \"{}\".", quirk->note().location,
                         quirk->gl_version.text());
    }
    return fmt::format("{} would match but for its version range \"{}\"; this driver is \"{}\".",
                       quirk->note().location, quirk->version.text(), trimmed(device_.driver_version));
  }
  if (const auto* quirk = find(entries.in_force, failure.name, [](const Quirk&) { return true; })) {
    return fmt::format("{} lists this test, but expects outcome \"{}\"{}.", quirk->note().location,
                       name_of(quirk->outcome), quirk->message.empty() ? "" : " with \"" + quirk->message + '"');
  }
  return {};
}

void judge_again(Run& run, const QuirkTables& tables) {
  const DeviceQuirks quirks(tables, run.device, run.os);
  for (auto& test : run.tests) quirks.judge(test);
}

}  // namespace clgl
