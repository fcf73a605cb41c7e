#pragma once

#include "quirks/table.hpp"
#include "runner/subject.hpp"

namespace clgl::cli {

// The failures of Probe.Shares that would make `clgl run` red: a broken probe, or stated sharing that is lost.
std::vector<TestResult> red_probes(const runner::Subject& subject, const QuirkTables& tables);

}  // namespace clgl::cli
