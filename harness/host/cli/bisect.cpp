#include "cli/bisect.hpp"

#include <fmt/format.h>

#include <set>

#include "cli/output.hpp"
#include "results/worker_results.hpp"

namespace clgl::cli {
namespace {

// No filter selects the death of a worker, but one can leave it out. Workers that never start have tested nothing.
bool counts_as_bad(const TestResult& death, const Run& run) {
  auto exclusions = run.selection.filters;
  std::erase_if(exclusions, [](const std::string& filter) { return !filter.starts_with('!'); });
  const bool is_at_start = death.name == worker_result_spec(WorkerStage::start, death.winsys).name;
  return passes_filters(exclusions, death.name) && (run.complete || !is_at_start);
}

}  // namespace

BisectVerdict bisect_verdict(std::span<const Run> runs, const Catalogue& selected, const RunStatus& status,
                             bool stand_in) {
  std::set<std::string_view> names;
  for (const auto& test : selected) names.insert(test.name);
  std::size_t passed = 0;
  std::string obstacle = status.reason;
  for (const auto& run : runs) {
    if (stand_in && run.device.is_reference()) continue;
    if (!run.complete && obstacle.empty()) obstacle = fmt::format("the run on {} is incomplete", run.device.id);
    for (const auto& test : run.tests) {
      passed += test.outcome == Outcome::pass ? 1 : 0;
      if (!is_failure(test.outcome)) continue;
      const std::string failure = fmt::format("{}: {}", test.name, first_line(test.message));
      if (is_worker_result(test) ? counts_as_bad(test, run) : names.contains(test.name))
        return {BisectAnswer::bad, failure};
      if (test.is_red() && !is_worker_result(test)) obstacle = failure;  // sharing is lost
    }
  }
  if (obstacle.empty() && passed == 0) obstacle = "no test passed or failed";
  if (!obstacle.empty()) return {BisectAnswer::skip, obstacle};
  return {BisectAnswer::good, fmt::format("{} passed, and none failed", count_of(passed, "test"))};
}

ExitStatus tell_bisect(const BisectVerdict& verdict) {
  const std::string reason = printable(trimmed(verdict.reason));
  switch (verdict.answer) {
    case BisectAnswer::good: print_out("Good: {}\n", reason); break;
    case BisectAnswer::bad: print_out("Bad: {}\n", reason); break;
    case BisectAnswer::skip: print_out("Cannot be tested: {}\n", reason); break;
  }
  return static_cast<ExitStatus>(verdict.answer);
}

}  // namespace clgl::cli
