#include "report/harm.hpp"

#include <algorithm>

namespace clgl {

std::vector<const Failure*> telling_failures(const TestResult& result) {
  std::vector<const Failure*> failures;
  for (const Incident incident : incidents_in(result.failures)) failures.push_back(&decisive_in(incident));
  return failures;
}

Harm harm_of(const Failure& failure) {
  switch (failure.kind) {
    case FailureKind::wrong_data: return Harm::wrong_data;
    case FailureKind::crash:
    case FailureKind::timeout: return Harm::crash;
    case FailureKind::refused: return Harm::refusal;
    case FailureKind::accepted:
    case FailureKind::wrong_code: return Harm::wrong_code;
    default: return Harm::wrong_answer;
  }
}

std::optional<Harm> harm_of(const TestResult& result) {
  const auto failures = telling_failures(result);
  if (failures.empty()) return std::nullopt;
  const auto rank = [](const Failure* failure) { return std::pair(failure->known, harm_of(*failure)); };
  return harm_of(**std::ranges::min_element(failures, {}, rank));
}

}  // namespace clgl
