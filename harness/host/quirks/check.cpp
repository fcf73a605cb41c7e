#include "quirks/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "quirks/pattern_index.hpp"
#include "quirks/verdicts.hpp"

namespace clgl {
namespace {

struct ListedTests {
  const DriverPattern* driver;
  const Quirk* quirk;
  std::vector<const TestSpec*> tests;  // in the catalogue's order
  std::vector<bool> pattern_matches;
};

std::vector<ListedTests> tests_of_entries(const QuirkTables& tables, const Catalogue& catalogue) {
  std::vector<Quirk> quirks;
  std::vector<ListedTests> entries;
  for (const auto& table : tables) {
    for (const auto& quirk : table.quirks) {
      quirks.push_back(quirk);
      entries.push_back({&table.driver, &quirk, {}, std::vector<bool>(quirk.tests.size())});
    }
  }
  const PatternIndex patterns(quirks);
  for (const auto& test : catalogue) {
    for (const auto& hit : patterns.matching(test.name)) {
      entries[hit.quirk].tests.push_back(&test);
      entries[hit.quirk].pattern_matches[hit.pattern] = true;
    }
  }
  return entries;
}

void find_idle_pattern(const fs::path& file, const TestPattern& pattern, const Catalogue& catalogue,
                       Problems& problems) {
  const auto matches_a_test = [&](const std::string& glob) {
    return std::ranges::any_of(catalogue, [&](const TestSpec& test) { return matches_glob(glob, test.name); });
  };
  if (matches_a_test(pattern.glob)) return;
  const std::string longer = pattern.glob + "/*";
  problems.push_back(
      problem_at(file, pattern.line,
                 fmt::format("\"{}\" matches no test{}", pattern.glob,
                             matches_a_test(longer) ? fmt::format("; did you mean \"{}\"?", longer) : "")));
}

void find_idle_patterns(const ListedTests& entry, const Catalogue& catalogue, Problems& problems) {
  for (std::size_t i = 0; i < entry.pattern_matches.size(); ++i) {
    if (!entry.pattern_matches[i]) find_idle_pattern(entry.quirk->file, entry.quirk->tests[i], catalogue, problems);
  }
}

// Whether each device that `narrow` is for is surely one that `wide` is for.
bool takes_in(const DriverPattern& wide, const DriverPattern& narrow) {
  return std::all_of(driver_keys.begin(), driver_keys.end(), [&](const DriverKey& key) {
    return (wide.*key.glob).empty() || matches_glob(wide.*key.glob, narrow.*key.glob);
  });
}

bool takes_in_a_message(const Quirk& wide, const Quirk& narrow) {
  return wide.messages.empty() ||
         std::find_first_of(narrow.messages.begin(), narrow.messages.end(), wide.messages.begin(), wide.messages.end(),
                            contains_any_case) != narrow.messages.end();
}

// A test may fail in one way on one machine and in another on the next, as long as the messages tell which is which.
bool disagree(const Quirk& a, const Quirk& b) {
  const bool told_apart = a.must_recur() && b.must_recur() && !takes_in_a_message(a, b) && !takes_in_a_message(b, a);
  return a.outcome != b.outcome && !told_apart && a.version.overlaps(b.version) && a.gl_version.overlaps(b.gl_version);
}

// Whether the folder of `own` has set `other` aside for the test, to put its own entry in that place.
bool replaces(const QuirkTables& tables, const Quirk& own, const Quirk& other, const TestSpec& test) {
  return std::ranges::any_of(tables, [&](const QuirkTable& table) {
    const auto holds = [&](const FixedStatement& statement) {
      return statement.lists(test.name) && statement.version.overlaps(own.version);
    };
    return std::ranges::any_of(table.fixed, holds) && table.can_overrule(other) && !table.can_overrule(own);
  });
}

void find_contradiction(const QuirkTables& tables, const ListedTests& a, const ListedTests& b, Problems& problems) {
  if (!disagree(*a.quirk, *b.quirk) || !(takes_in(*a.driver, *b.driver) || takes_in(*b.driver, *a.driver))) return;
  std::vector<const TestSpec*> both;
  std::set_intersection(a.tests.begin(), a.tests.end(), b.tests.begin(), b.tests.end(), std::back_inserter(both));
  std::erase_if(both, [&](const TestSpec* test) {
    return replaces(tables, *a.quirk, *b.quirk, *test) || replaces(tables, *b.quirk, *a.quirk, *test);
  });
  if (both.empty()) return;
  problems.push_back(
      problem_at(b.quirk->file, b.quirk->line,
                 fmt::format("contradicts {}: {} is \"{}\" here and \"{}\" there", a.quirk->note().location,
                             both.front()->name, name_of(b.quirk->outcome), name_of(a.quirk->outcome))));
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

std::vector<EntryUsage> usage_of_entries(const QuirkTables& tables, const QuirkTable& table,
                                         std::span<const Run> runs) {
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
        if (is_overruled(tables, quirk, result.name, setting)) continue;
        // Only a pass makes a run red, and nothing else is worth a statement about an entry that cannot be edited.
        if (table.is_read_only && is_failure(result.outcome) && !quirk.describes(result)) continue;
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
  const auto entries = tests_of_entries(tables, catalogue);
  Problems problems;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    find_idle_patterns(entries[i], catalogue, problems);
    for (std::size_t earlier = 0; earlier < i; ++earlier)
      find_contradiction(tables, entries[earlier], entries[i], problems);
  }
  for (const auto& table : tables) {
    for (const auto& statement : table.fixed) {
      for (const auto& pattern : statement.tests) find_idle_pattern(table.file, pattern, catalogue, problems);
    }
  }
  return problems;
}

Problems find_empty_messages(const QuirkTables& tables) {
  Problems problems;
  for (const auto& table : tables) {
    for (const auto& quirk : table.quirks) {
      if (!quirk.line_of_empty_message) continue;
      problems.push_back(problem_at(
          quirk.file, *quirk.line_of_empty_message,
          "warning: \"message\" is empty, so it fits any failure; give the failure's words, or leave the key out"));
    }
  }
  return problems;
}

Problems find_lost_sharing(const QuirkTables& tables, std::span<const Run> runs) {
  Problems problems;
  for (Run run : runs) {
    judge_again(run, tables);
    for (const auto& stated : stated_sharing(tables, run.device, run.os)) {
      if (stated.state != StatedSharing::State::lost || !has_red_probe(run, stated.passage)) continue;
      problems.push_back(on_one_line(fmt::format("{}: {} has lost its sharing through {}: {}", stated.location,
                                                 run.device.id, stated.passage.in_words(), stated.cause)));
    }
  }
  return problems;
}

Problems find_stale_entries(const QuirkTables& tables, std::span<const Run> runs) {
  Problems problems;
  for (const auto& table : tables) {
    const auto usages = usage_of_entries(tables, table, runs);
    for (std::size_t i = 0; i < usages.size(); ++i) find_staleness(table.quirks[i], usages[i], problems);
  }
  return problems;
}

}  // namespace clgl
