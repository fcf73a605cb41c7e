#include "cli/red_probes.hpp"

#include "quirks/verdicts.hpp"
#include "results/worker_results.hpp"

namespace clgl::cli {

std::vector<TestResult> red_probes(const runner::Subject& subject, const QuirkTables& tables) {
  Run run{.device = subject.device, .os = std::string(os_name())};
  for (const auto& [passage, ending] : subject.broken_probes)
    run.tests.emplace_back(probe_result(passage)).add_failure(ending.failure());
  judge_again(run, tables);
  std::erase_if(run.tests, [](const TestResult& probe) { return !probe.is_red(); });
  return run.tests;
}

}  // namespace clgl::cli
