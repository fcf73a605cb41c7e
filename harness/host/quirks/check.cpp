#include "quirks/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "quirks/name_index.hpp"
#include "quirks/pattern_index.hpp"

namespace clgl {
namespace {

struct ListedTests {
  const DriverPattern* driver;
  const Quirk* quirk;
  NameIds tests;
};

// Whether each device that `narrow` is for is surely one that `wide` is for.
bool takes_in(const DriverPattern& wide, const DriverPattern& narrow) {
  return std::all_of(driver_keys.begin(), driver_keys.end(), [&](const DriverKey& key) {
    return (wide.*key.glob).empty() || matches_glob(wide.*key.glob, narrow.*key.glob);
  });
}

// A test may fail in one way on one machine and in another on the next, as long as the messages tell which is which.
bool disagree(const Quirk& a, const Quirk& b) {
  const bool told_apart = a.must_recur() && b.must_recur() && !contains_any_case(a.message, b.message) &&
                          !contains_any_case(b.message, a.message);
  return a.outcome != b.outcome && !told_apart && a.version.overlaps(b.version) && a.gl_version.overlaps(b.gl_version);
}

void find_contradiction(const ListedTests& a, const ListedTests& b, const NameIndex& names, Problems& problems) {
  if (!disagree(*a.quirk, *b.quirk) || !(takes_in(*a.driver, *b.driver) || takes_in(*b.driver, *a.driver))) return;
  NameIds both;
  std::set_intersection(a.tests.begin(), a.tests.end(), b.tests.begin(), b.tests.end(), std::back_inserter(both));
  if (both.empty()) return;
  problems.push_back(
      problem_at(b.quirk->file, b.quirk->line,
                 fmt::format("contradicts {}: {} is \"{}\" here and \"{}\" there", a.quirk->note().location,
                             names.name(both.front()), name_of(b.quirk->outcome), name_of(a.quirk->outcome))));
}

// What the runs did with the tests of a pattern or of an entry.
struct Usage {
  std::size_t explained = 0;
  std::size_t failed_otherwise = 0;
  std::size_t passed = 0;
  std::string one_that_passed;

  void count(const Quirk& quirk, const TestResult& result) {
    if (quirk.describes(result)) {
      ++explained;
    } else if (is_failure(result.outcome)) {
      ++failed_otherwise;
    } else if (result.outcome == Outcome::pass && passed++ == 0) {
      one_that_passed = result.name;
    }
  }

  bool is_needless() const { return explained == 0 && passed + failed_otherwise > 0; }

  std::string why_needless() const {
    return failed_otherwise == 0
               ? fmt::format("all of its tests that ran passed ({})", passed)
               : fmt::format("of its tests that ran, {} passed and {} failed in another way", passed, failed_otherwise);
  }
};

struct EntryUsage {
  Usage whole;
  std::map<std::size_t, Usage> by_pattern;
};

std::vector<EntryUsage> usage_of_entries(const QuirkTable& table, std::span<const Run> runs) {
  const PatternIndex patterns(table.quirks);
  std::vector<EntryUsage> usages(table.quirks.size());
  for (const auto& run : runs) {
    for (const auto& result : run.tests) {
      const Setting setting{run.device, run.os, result.winsys};
      if (!table.driver.matches(setting)) continue;
      const Quirk* counted = nullptr;
      for (const auto& hit : patterns.matching(result.name)) {
        const Quirk& quirk = table.quirks[hit.quirk];
        // A pass does not disprove a flake, and a skip is never put to the test.
        if (!quirk.must_recur() || !quirk.covers_versions_of(setting)) continue;
        if (std::exchange(counted, &quirk) != &quirk) usages[hit.quirk].whole.count(quirk, result);
        usages[hit.quirk].by_pattern[hit.pattern].count(quirk, result);
      }
    }
  }
  return usages;
}

void find_staleness(const Quirk& quirk, const EntryUsage& entry, Problems& problems) {
  const Usage& whole = entry.whole;
  if (whole.is_needless()) {
    return problems.push_back(
        problem_at(quirk.file, quirk.line,
                   fmt::format("the entry for \"{}\"{} is no longer needed: {}", quirk.tests[0].glob,
                               quirk.tests.size() > 1 ? " and others" : "", whole.why_needless())));
  }
  for (const auto& [pattern, usage] : entry.by_pattern) {
    const auto& [glob, line] = quirk.tests[pattern];
    if (usage.passed == 0) continue;
    problems.push_back(problem_at(quirk.file, line,
                                  usage.is_needless()
                                      ? fmt::format("\"{}\" is no longer needed: {}", glob, usage.why_needless())
                                      : fmt::format("\"{}\" is too wide: {} of its tests passed, such as {}", glob,
                                                    usage.passed, usage.one_that_passed)));
  }
}

}  // namespace

Problems find_mistakes(const QuirkTables& tables, const Catalogue& catalogue) {
  NameIndex names;
  names.add_each(catalogue);
  Problems problems;
  std::vector<ListedTests> earlier;
  for (const auto& table : tables) {
    for (const auto& quirk : table.quirks) {
      ListedTests listed{&table.driver, &quirk, {}};
      for (const auto& [glob, line] : quirk.tests) {
        const auto matches = names.matching(glob);
        listed.tests.insert(listed.tests.end(), matches.begin(), matches.end());
        if (!matches.empty()) continue;
        const bool lacks_an_end = !names.matching(glob + "/*").empty();
        problems.push_back(problem_at(quirk.file, line,
                                      fmt::format("\"{}\" matches no test{}", glob,
                                                  lacks_an_end ? fmt::format("; did you mean \"{}/*\"?", glob) : "")));
      }
      std::sort(listed.tests.begin(), listed.tests.end());
      for (const auto& other : earlier) find_contradiction(other, listed, names, problems);
      earlier.push_back(std::move(listed));
    }
  }
  return problems;
}

Problems find_stale_entries(const QuirkTables& tables, std::span<const Run> runs) {
  Problems problems;
  for (const auto& table : tables) {
    const auto usages = usage_of_entries(table, runs);
    for (std::size_t i = 0; i < usages.size(); ++i) find_staleness(table.quirks[i], usages[i], problems);
  }
  return problems;
}

}  // namespace clgl
