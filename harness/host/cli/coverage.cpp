#include <fmt/ranges.h>

#include "base/lists.hpp"
#include "catalogue/json.hpp"
#include "catalogue/proofs.hpp"
#include "catalogue/requirements.hpp"
#include "cli/options.hpp"
#include "report/wording.hpp"
#include "results/files.hpp"
#include "runner/listing.hpp"

namespace clgl::cli {
namespace {

struct CoverageOptions {
  std::vector<fs::path> runs;
  bool json = false;
  bool proven = false;
};

constexpr const char* answered_by_loader = "The ICD loader answers this before any driver.";

using TestsByRequirement = std::map<std::string, std::vector<std::string>>;

std::vector<std::string> wrong_declarations(const Catalogue& tests) {
  std::vector<std::string> mistakes;
  for (const auto& test : tests) {
    for (const auto& id : test.requirements()) {
      if (find_requirement(id) == nullptr)
        mistakes.push_back(fmt::format("{} names {}, which is no requirement", test.name, id));
    }
    for (const auto& id : test.covers) {
      const auto* row = find_requirement(id);
      if (row != nullptr && row->strength == Strength::may)
        mistakes.push_back(fmt::format("{} could fail a driver for {}, which is a `may`", test.name, id));
    }
  }
  return mistakes;
}

void keep_those_that_ran(Catalogue& tests, std::span<const fs::path> paths) {
  std::set<std::string> ran;
  for (const auto& run : read_runs(paths)) {
    for (const auto& caveat : caveats(run)) print_error("{}\n", clean_text(run.device.id + ": " + caveat));
    for (const auto& result : run.tests) {
      if (result.outcome != Outcome::skip) ran.insert(result.name);
    }
  }
  std::erase_if(tests, [&](const TestSpec& test) { return !ran.contains(test.name); });
}

// A `must` counts only the tests that can fail for it, and a `may` those that record it.
TestsByRequirement tests_by_requirement(const Catalogue& tests) {
  TestsByRequirement index;
  for (const auto& row : requirements()) index[row.id];
  for (const auto& test : tests) {
    for (const auto& id : test.covers) index[id].push_back(test.name);
    for (const auto& id : test.cites) {
      if (test.observes && find_requirement(id)->strength == Strength::may) index[id].push_back(test.name);
    }
  }
  return index;
}

void print_coverage(const TestsByRequirement& index) {
  struct Tally {
    int rows = 0;
    int tested = 0;
  };
  std::map<Strength, Tally> tallies;
  int by_loader = 0;
  for (const auto& row : requirements()) {
    const std::size_t count = index.at(row.id).size();
    const std::string state = count > 0 ? count_of(count, "test") : "no test";
    const std::string remark = !row.gap.empty() ? row.gap : row.answered_by_loader ? answered_by_loader : "";
    print_out("{}\n", trimmed(fmt::format("{:8} {:5} {:11} {}", row.id, name_of(row.strength), state, remark)));
    if (row.scope == RequirementScope::postponed) continue;
    ++tallies[row.strength].rows;
    tallies[row.strength].tested += count > 0 ? 1 : 0;
    by_loader += count > 0 && row.answered_by_loader ? 1 : 0;
  }
  print_out(
      "\n{} of {} `must` rows have a test that can fail for them ({} are answered by the loader)\n"
      "{} of {} `may` rows have a test that records what happens\n",
      tallies[Strength::must].tested, tallies[Strength::must].rows, by_loader, tallies[Strength::may].tested,
      tallies[Strength::may].rows);
}

using FaultsByRequirement = std::map<std::string, std::vector<std::string>>;

FaultsByRequirement faults_by_requirement() {
  FaultsByRequirement index;
  for (const auto& row : requirements()) index[row.id];
  for (const auto& proof : proofs()) append_if_new(index[proof.requirement], proof.fault);
  return index;
}

std::string why_not_proven(const Requirement& row) {
  if (!row.unproven.empty()) return row.unproven;
  return row.answered_by_loader ? answered_by_loader : row.gap;
}

void print_proofs(const FaultsByRequirement& index) {
  int rows = 0;
  int proven = 0;
  for (const auto& row : requirements()) {
    if (row.strength != Strength::must || row.scope == RequirementScope::postponed) continue;
    const auto& faults = index.at(row.id);
    ++rows;
    proven += faults.empty() ? 0 : 1;
    print_out("{:8} {:11} {}\n", row.id, faults.empty() ? "not proven" : "proven by",
              faults.empty() ? why_not_proven(row) : fmt::to_string(fmt::join(faults, ", ")));
  }
  print_out("\n{} of {} `must` rows are proven: a planted fault that breaks the row fails a check of it\n", proven,
            rows);
}

ExitStatus show_proofs(bool as_json) {
  if (as_json) {
    print_out("{}\n", json_text(faults_by_requirement(), 1));
  } else {
    print_proofs(faults_by_requirement());
  }
  return ExitStatus::as_expected;
}

ExitStatus show_coverage(const CoverageOptions& options) {
  if (options.proven) return show_proofs(options.json);
  Catalogue tests = runner::list_tests();
  const auto mistakes = wrong_declarations(tests);
  if (!mistakes.empty()) {
    print_error("{}\n", fmt::join(mistakes, "\n"));
    return ExitStatus::unexpected;
  }
  if (!options.runs.empty()) keep_those_that_ran(tests, options.runs);
  if (options.json) {
    print_out("{}\n", json_text(tests_by_requirement(tests), 1));
  } else {
    print_coverage(tests_by_requirement(tests));
  }
  return ExitStatus::as_expected;
}

}  // namespace

void add_coverage(CLI::App& app, Commands& commands) {
  auto options = std::make_shared<CoverageOptions>();
  auto* command = add_command(app, "coverage", "Show each requirement of the specification against its tests",
                              "clgl coverage results");
  add_runs_argument(*command, options->runs)->description("Count only the tests that really ran in these runs");
  command->add_flag("--json", options->json, "Write an object from requirement id to test names, or to fault names");
  command->add_flag("--proven", options->proven, "Show the planted faults that fail a check of each row")
      ->excludes("PATH");
  commands.push_back({command, [options] { return show_coverage(*options); }});
}

}  // namespace clgl::cli
