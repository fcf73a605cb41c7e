#pragma once

#include "results/run.hpp"

namespace clgl {

// A worker that dies outside any test gives a result of its own. A run has it only if that happened.
enum class WorkerStage {
  start,  // before its first test
  end,    // between two tests, or after the last
};

TestSpec worker_result_spec(WorkerStage stage, std::optional<Winsys> winsys);
bool is_worker_result(const TestResult& result);

// The tests, followed by each result that a worker can give.
Catalogue with_worker_results(Catalogue tests);

// Probe.Shares, under which a failure of the probe is recorded.
TestSpec probe_spec(Passage passage);
bool is_probe_result(const TestResult& result);

// That of probe_spec(), with no outcome yet.
TestResult probe_result(Passage passage);

}  // namespace clgl
