#include "results/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/lists.hpp"

namespace clgl {
namespace {

using Parts = std::vector<Run>;

// A part that made no GL context on a window system says nothing about the GL driver.
bool same_gl_drivers(const Device& a, const Device& b) {
  return std::all_of(a.winsys.begin(), a.winsys.end(), [&](const auto& entry) {
    const auto& [winsys, ours] = entry;
    const auto theirs = b.winsys.find(winsys);
    return theirs == b.winsys.end() || ours.gl_renderer.empty() || theirs->second.gl_renderer.empty() ||
           (ours.gl_renderer == theirs->second.gl_renderer && ours.gl_version == theirs->second.gl_version);
  });
}

bool same_setup(const Run& a, const Run& b) {
  const auto setup = [](const Run& run) {
    return std::tie(run.device.id, run.device.name, run.device.platform_version, run.device.driver_version, run.os,
                    run.label, run.fault);
  };
  return setup(a) == setup(b) && same_gl_drivers(a.device, b.device);
}

bool complement_each_other(const Selection& a, const Selection& b) {
  const bool other_suites =
      !a.suites.empty() && !b.suites.empty() &&
      std::find_first_of(a.suites.begin(), a.suites.end(), b.suites.begin(), b.suites.end()) == a.suites.end();
  const bool other_shard = a.shard.count == b.shard.count && a.shard.index != b.shard.index && a.filters == b.filters;
  return other_suites || other_shard;
}

bool belong_together(const Parts& ours, const Parts& theirs) {
  for (const auto& a : ours) {
    for (const auto& b : theirs) {
      if (!same_setup(a, b) || !complement_each_other(a.selection, b.selection)) return false;
    }
  }
  return true;
}

void join(std::vector<Parts>& groups, Parts parts) {
  const auto home =
      std::find_if(groups.begin(), groups.end(), [&](const Parts& group) { return belong_together(group, parts); });
  if (home == groups.end()) {
    groups.push_back(std::move(parts));
  } else {
    std::move(parts.begin(), parts.end(), std::back_inserter(*home));
  }
}

// An empty selection means everything, so it absorbs any other.
template <class T>
void widen(std::vector<T>& selected, const std::vector<T>& more) {
  if (more.empty()) selected.clear();
  if (!selected.empty()) append_each_new(selected, more);
}

std::vector<std::string> missing_shard_notes(const Parts& parts) {
  constexpr int most_named = 10;
  std::map<std::pair<std::vector<std::string>, int>, std::set<int>> present;
  for (const auto& part : parts) {
    present[{part.selection.suites, part.selection.shard.count}].insert(part.selection.shard.index);
  }
  std::vector<std::string> notes;
  for (const auto& [selection, indexes] : present) {
    const auto& [suites, count] = selection;
    std::vector<std::string> missing;
    for (int index = 1; index <= count && missing.size() <= most_named; ++index) {
      if (indexes.contains(index)) continue;
      missing.push_back(missing.size() < most_named ? fmt::format("{}/{}", index, count) : "and more");
    }
    if (missing.empty()) continue;
    notes.push_back(fmt::format("Missing shard{} {}{}{}.", missing.size() > 1 ? "s" : "", fmt::join(missing, ", "),
                                suites.empty() ? "" : " of suite ", fmt::join(suites, ", ")));
  }
  return notes;
}

void absorb(Run& run, Run part) {
  for (auto& [winsys, info] : part.device.winsys) {
    const auto [known, is_new] = run.device.winsys.try_emplace(winsys, info);
    if (known->second.sharing == Sharing::no_gl || info.sharing == Sharing::broken) known->second = info;
  }
  run.started = std::min(run.started, part.started);
  run.seconds += part.seconds;
  run.complete = run.complete && part.complete;
  widen(run.selection.filters, part.selection.filters);
  widen(run.selection.suites, part.selection.suites);
  widen(run.selection.winsys, part.selection.winsys);
  if (run.selection.shard != part.selection.shard) run.selection.shard = {};
  append_each_new(run.notes, part.notes);
  std::move(part.tests.begin(), part.tests.end(), std::back_inserter(run.tests));
}

void keep_the_worse_of_repeats(std::vector<TestResult>& tests) {
  const auto badness = [](const TestResult& test) {
    return std::tuple(test.is_red(), is_failure(test.outcome), test.outcome != Outcome::skip, test.outcome);
  };
  std::unordered_map<std::string, std::size_t> places;
  std::vector<TestResult> kept;
  kept.reserve(tests.size());
  for (auto& test : tests) {
    const auto [place, is_new] = places.try_emplace(test.name, kept.size());
    if (is_new) {
      kept.push_back(std::move(test));
    } else if (badness(test) > badness(kept[place->second])) {
      kept[place->second] = std::move(test);
    }
  }
  tests = std::move(kept);
}

Run merged(Parts parts) {
  const auto missing = missing_shard_notes(parts);
  Run run = std::move(parts.front());
  for (std::size_t i = 1; i < parts.size(); ++i) absorb(run, std::move(parts[i]));
  keep_the_worse_of_repeats(run.tests);
  append_each_new(run.notes, missing);
  run.complete = run.complete && missing.empty();
  return run;
}

}  // namespace

std::vector<Run> merge_parts(std::vector<std::vector<Run>> parts_by_path) {
  std::vector<Parts> groups;
  for (auto& parts : parts_by_path) {
    std::vector<Parts> groups_of_path;
    for (auto& part : parts) {
      Parts alone;
      alone.push_back(std::move(part));
      join(groups_of_path, std::move(alone));
    }
    for (auto& group : groups_of_path) join(groups, std::move(group));
  }
  std::vector<Run> runs;
  runs.reserve(groups.size());
  for (auto& group : groups) runs.push_back(merged(std::move(group)));
  return runs;
}

}  // namespace clgl
