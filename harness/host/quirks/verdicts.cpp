#include "quirks/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <tuple>

#include "results/worker_results.hpp"

namespace clgl {
namespace {

constexpr std::string_view but_for_range = " would match but for its ";

// Of several entries that fit, one is chosen by its content, which makes their order in the files irrelevant.
template <class Predicate>
const Quirk* choose(const std::vector<const Quirk*>& entries, Predicate fits) {
  const auto rank = [](const Quirk* quirk) {
    return std::tuple(quirk->outcome, quirk->messages.empty(), std::string_view(quirk->reason),
                      std::string_view(quirk->link));
  };
  const Quirk* chosen = nullptr;
  for (const auto* quirk : entries) {
    if (std::invoke(fits, *quirk) && (chosen == nullptr || rank(quirk) < rank(chosen))) chosen = quirk;
  }
  return chosen;
}

bool is_skip_entry(const Quirk& quirk) { return quirk.outcome == Expectation::skip; }

// Marks the failures that the entries explain. If that is all of them, it gives the entry to show: a flaky one if any
// was needed, and else that of the first failure.
const Quirk* explain(std::vector<Failure>& failures, const std::vector<const Quirk*>& entries) {
  const Quirk* shown = nullptr;
  bool all_known = true;
  auto failure = failures.begin();
  for (const Incident incident : incidents_in(failures)) {
    const auto* quirk = choose(entries, [&](const Quirk& entry) { return entry.explains(incident); });
    for (std::size_t i = 0; i < incident.size(); ++i) (failure++)->known = quirk != nullptr;
    all_known = all_known && quirk != nullptr;
    if (shown == nullptr || (quirk != nullptr && quirk->outcome == Expectation::flaky)) shown = quirk;
  }
  return all_known ? shown : nullptr;
}

}  // namespace

DeviceQuirks::DeviceQuirks(const QuirkTables& tables, const Device& device, std::string_view os)
    : device_(device), os_(os), stated_(stated_sharing(tables, device, os)) {
  for (const auto& table : tables) {
    if (!table.driver.matches({device, os, std::nullopt})) continue;
    quirks_.insert(quirks_.end(), table.quirks.begin(), table.quirks.end());
    drivers_.resize(quirks_.size(), table.driver);
    if (!table.fixed.empty()) with_fixed_.push_back(table);
  }
  patterns_ = PatternIndex(quirks_);
}

std::optional<QuirkNote> DeviceQuirks::forbids(const TestSpec& test) const {
  const auto* quirk = choose(listing_of(test.name, test.winsys).in_force, is_skip_entry);
  return quirk != nullptr ? std::optional(quirk->note()) : std::nullopt;
}

void DeviceQuirks::judge(TestResult& result) const {
  const auto listing = listing_of(result.name, result.winsys);
  const auto& in_force = listing.in_force;
  const auto decide = [&](Verdict verdict, const Quirk* quirk = nullptr, std::string hint = {}) {
    result.verdict = verdict;
    result.quirk = quirk != nullptr ? std::optional(quirk->note()) : std::nullopt;
    result.hint = std::move(hint);
  };
  if (is_failure(result.outcome)) {
    // An entry that says that a failure always comes does not explain one that comes now and then.
    auto fitting = in_force;
    if (result.passed_and_failed()) std::erase_if(fitting, std::mem_fn(&Quirk::must_recur));
    const auto* quirk = explain(result.failures, fitting);
    if (quirk != nullptr) return decide(quirk->outcome == Expectation::flaky ? Verdict::flaky : Verdict::known, quirk);
    return decide(result.alone == Outcome::pass || result.passed_and_failed() ? Verdict::flaky : Verdict::unexpected,
                  nullptr, near_miss(result, listing));
  }
  if (result.outcome == Outcome::skip) {
    if (const auto* quirk = choose(in_force, is_skip_entry)) return decide(Verdict::known, quirk);
  }
  if (result.outcome == Outcome::pass &&
      std::all_of(in_force.begin(), in_force.end(), std::mem_fn(&Quirk::must_recur))) {
    if (const auto* quirk = choose(in_force, &Quirk::must_recur)) {
      return decide(Verdict::fixed, quirk,
                    fmt::format("Take the test out of {}, or end that entry's version range before {}.",
                                quirk->note().location, trimmed(device_.driver_version)));
    }
  }
  decide(Verdict::ok);
}

void DeviceQuirks::record_lost_sharing(Run& run) const {
  for (const auto& stated : stated_) {
    if (stated.state != StatedSharing::State::lost) continue;
    const TestResult blank = probe_result(stated.passage);
    const auto found = std::find_if(run.tests.begin(), run.tests.end(),
                                    [&](const TestResult& test) { return test.name == blank.name; });
    TestResult& probe = found != run.tests.end() ? *found : run.tests.emplace_back(blank);
    if (!is_failure(probe.outcome)) {
      probe.message.clear();
      probe.add_failure({FailureKind::other, "sharing is lost: " + stated.cause});
    }
    judge(probe);
    if (probe.is_red() && probe.hint.empty())
      probe.hint =
          fmt::format("{} says that the driver shares through {}.", stated.location, stated.passage.in_words());
  }
}

DeviceQuirks::Listing DeviceQuirks::listing_of(std::string_view test_name, std::optional<Winsys> winsys) const {
  const Setting setting{device_, os_, winsys};
  Listing listing;
  for (const auto& hit : patterns_.matching(test_name)) {
    if (!drivers_[hit.quirk].matches(setting)) continue;
    const Quirk& quirk = quirks_[hit.quirk];
    if (!quirk.covers_versions_of(setting)) {
      listing.for_other_versions.push_back(&quirk);
    } else {
      (is_overruled(with_fixed_, quirk, test_name, setting) ? listing.overruled : listing.in_force).push_back(&quirk);
    }
  }
  return listing;
}

std::string DeviceQuirks::near_miss(const TestResult& failure, const Listing& listing) const {
  if (const auto* quirk = choose(listing.overruled, [&](const Quirk& entry) { return entry.describes(failure); }))
    return fmt::format("{} would match, but a [[fixed]] statement says that this fault is gone.",
                       quirk->note().location);
  if (const auto* quirk =
          choose(listing.for_other_versions, [&](const Quirk& entry) { return entry.describes(failure); })) {
    if (quirk->version.contains(parse_driver_version(device_.driver_version))) {
      return fmt::format("{}{}gl_version range \"{}\".", quirk->note().location, but_for_range,
                         quirk->gl_version.text());
    }
    return fmt::format("{}{}version range \"{}\"; this driver is \"{}\".", quirk->note().location, but_for_range,
                       quirk->version.text(), trimmed(device_.driver_version));
  }
  if (const auto* quirk = choose(listing.in_force, [&](const Quirk& entry) { return entry.describes(failure); })) {
    if (quirk->must_recur() && failure.passed_and_failed())
      return fmt::format("{} expects this failure each time; outcome \"flaky\" allows passes.", quirk->note().location);
    return fmt::format("{} explains another failure of this test, but not this one.", quirk->note().location);
  }
  if (const auto* quirk = choose(listing.in_force, [](const Quirk&) { return true; })) {
    return fmt::format("{} lists this test, but expects outcome \"{}\"{}.", quirk->note().location,
                       name_of(quirk->outcome), quirk->messages_in_words());
  }
  return {};
}

bool misses_by_version(const TestResult& result) { return result.hint.find(but_for_range) != std::string::npos; }

void judge_again(Run& run, const QuirkTables& tables) {
  const DeviceQuirks quirks(tables, run.device, run.os);
  for (auto& test : run.tests) quirks.judge(test);
  quirks.record_lost_sharing(run);
}

}  // namespace clgl
