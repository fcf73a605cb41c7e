#include "results/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <set>
#include <sstream>
#include <tuple>
#include <unordered_map>

#include "base/lists.hpp"

namespace clgl {
namespace {

using Parts = std::vector<Run>;

// Long enough for a CI's queue and a retried shard, and too short for last week's run.
constexpr std::chrono::hours longest_between_starts{24};

std::optional<std::chrono::sys_seconds> start_of(const Run& run) {
  using namespace std::chrono;
  std::tm time{};
  std::istringstream text(run.started);
  if (!(text >> std::get_time(&time, "%Y-%m-%dT%H:%M:%S"))) return std::nullopt;
  return sys_days(year(time.tm_year + 1900) / (time.tm_mon + 1) / time.tm_mday) + hours(time.tm_hour) +
         minutes(time.tm_min) + seconds(time.tm_sec);
}

bool started_together(const Run& a, const Run& b) {
  const auto ours = start_of(a);
  const auto theirs = start_of(b);
  return ours && theirs ? std::chrono::abs(*ours - *theirs) <= longest_between_starts : a.started == b.started;
}

template <class T>
bool same_members(const std::vector<T>& a, const std::vector<T>& b) {
  return std::set(a.begin(), a.end()) == std::set(b.begin(), b.end());
}

// What shows that two parts of one device are not of one run, in words.
std::vector<std::string> differences_between(const Run& a, const Run& b) {
  std::vector<std::string> differences;
  const auto require = [&](bool is_alike, const std::string& what) {
    if (!is_alike) append_if_new(differences, what);
  };
  const auto driver = [](const Device& device) {
    return std::tie(device.name, device.platform_version, device.driver_version);
  };
  require(same_members(a.selection.filters, b.selection.filters), "--filter");
  require(same_members(a.selection.winsys, b.selection.winsys), "--winsys");
  require(same_members(a.selection.routes, b.selection.routes), "--route");
  require(a.label == b.label, "--label");
  require(a.fault == b.fault, "--fault");
  require(a.gl_device == b.gl_device, "--gl-device");
  require(a.clgl_version == b.clgl_version, "clgl version");
  require(a.os == b.os, "system");
  require(driver(a.device) == driver(b.device), "OpenCL driver");
  require(a.device.loader == b.device.loader, "ICD loader");
  require(a.device.base == b.device.base, "base device");
  for (const auto& [winsys, ours] : a.device.winsys) {
    if (!b.device.winsys.contains(winsys)) continue;
    const auto& theirs = b.device.winsys.at(winsys);
    require(ours.sharing == theirs.sharing, fmt::format("sharing on {}", name_of(winsys)));
    for (const auto& [route, found] : ours.other_routes) {
      require(!theirs.other_routes.contains(route) || theirs.by(route).sharing == found.sharing,
              "sharing on " + Passage{route, winsys}.in_words());
    }
    if (ours.sharing == Sharing::no_gl || theirs.sharing == Sharing::no_gl) continue;
    require(ours.gl_device == theirs.gl_device && ours.gl_renderer == theirs.gl_renderer, "GL device");
    require(ours.gl_version == theirs.gl_version, "GL driver");
  }
  require(started_together(a, b), fmt::format("start, by more than {} hours", longest_between_starts.count()));
  return differences;
}

bool have_other_suites(const Selection& a, const Selection& b) {
  return !a.suites.empty() && !b.suites.empty() &&
         std::find_first_of(a.suites.begin(), a.suites.end(), b.suites.begin(), b.suites.end()) == a.suites.end();
}

bool complement_each_other(const Run& a, const Run& b) {
  const Shard& ours = a.selection.shard;
  const Shard& theirs = b.selection.shard;
  const bool other_shard =
      ours.count == theirs.count && ours.index != theirs.index && same_members(a.selection.suites, b.selection.suites);
  return a.device.id == b.device.id && (have_other_suites(a.selection, b.selection) || other_shard);
}

template <class Predicate>
bool holds_for_each_pair(const Parts& ours, const Parts& theirs, Predicate holds) {
  return std::all_of(ours.begin(), ours.end(), [&](const Run& a) {
    return std::all_of(theirs.begin(), theirs.end(), [&](const Run& b) { return holds(a, b); });
  });
}

bool belong_together(const Parts& ours, const Parts& theirs) {
  return holds_for_each_pair(ours, theirs, [](const Run& a, const Run& b) {
    return complement_each_other(a, b) && differences_between(a, b).empty();
  });
}

// For parts that would have filled a gap in ours, had they been of the same run.
std::string note_on_parts_kept_apart(const Parts& ours, const Parts& theirs) {
  std::vector<std::string> lacking;
  std::vector<std::string> differences;
  for (const auto& b : theirs) {
    const Selection& other = b.selection;
    append_if_new(lacking, have_other_suites(ours.front().selection, other)
                               ? fmt::format("suite {}", fmt::join(other.suites, ", "))
                               : fmt::format("shard {}/{}", other.shard.index, other.shard.count));
    for (const auto& a : ours) append_each_new(differences, differences_between(a, b));
  }
  return fmt::format("Lacks {}: those results are of another run, which differs in {}.", fmt::join(lacking, ", "),
                     fmt::join(differences, "; "));
}

void mark_what_each_lacks(std::vector<Parts>& groups) {
  for (auto& ours : groups) {
    for (const auto& theirs : groups) {
      if (!holds_for_each_pair(ours, theirs, complement_each_other)) continue;
      append_if_new(ours.front().notes, note_on_parts_kept_apart(ours, theirs));
      ours.front().complete = false;
    }
  }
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

std::vector<std::string> missing_shard_notes(const Parts& parts) {
  constexpr int most_named = 10;
  std::map<std::pair<std::set<std::string>, int>, std::set<int>> present;
  for (const auto& part : parts) {
    const std::set suites(part.selection.suites.begin(), part.selection.suites.end());
    present[{suites, part.selection.shard.count}].insert(part.selection.shard.index);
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
  run.device.winsys.merge(part.device.winsys);
  // A part probes only the routes of its own tests.
  for (auto& [winsys, info] : part.device.winsys) run.device.winsys.at(winsys).other_routes.merge(info.other_routes);
  run.started = std::min(run.started, part.started);
  run.seconds += part.seconds;
  run.complete = run.complete && part.complete;
  append_each_new(run.selection.suites, part.selection.suites);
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
  run.is_merged = parts.size() > 1;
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
  mark_what_each_lacks(groups);
  std::vector<Run> runs;
  runs.reserve(groups.size());
  for (auto& group : groups) runs.push_back(merged(std::move(group)));
  return runs;
}

}  // namespace clgl
