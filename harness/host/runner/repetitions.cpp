#include "runner/repetitions.hpp"

#include <algorithm>
#include <tuple>

#include "results/cause.hpp"

namespace clgl::runner {
namespace {

bool tells_more(const std::vector<Failure>& failures, const std::vector<Failure>& kept) {
  constexpr std::size_t most_kept_for_their_words = 20;
  const auto is_new = [&](const Failure& failure) {
    return std::none_of(kept.begin(), kept.end(), [&](const Failure& earlier) {
      const bool same = kept.size() < most_kept_for_their_words ? earlier.message == failure.message
                                                                : cause_of(earlier) == cause_of(failure);
      return same && earlier.known == failure.known;
    });
  };
  return std::any_of(failures.begin(), failures.end(), is_new);
}

// The repetition with the most of this gives the message, the details and the pictures.
auto interest_of(const TestResult& result) {
  const bool unexplained =
      std::any_of(result.failures.begin(), result.failures.end(), [](const Failure& each) { return !each.known; });
  return std::tuple(unexplained, is_failure(result.outcome), result.outcome != Outcome::skip, result.outcome);
}

}  // namespace

void add_repetition(TestResult& total, TestResult repetition) {
  Repetitions counts = total.repetitions.value_or(Repetitions{});
  ++counts.runs;
  counts.passed += repetition.outcome == Outcome::pass ? 1 : 0;
  counts.failed += is_failure(repetition.outcome) ? 1 : 0;
  const double seconds = total.seconds + repetition.seconds;

  std::vector<Failure> failures = total.failures;
  for (auto& failure : repetition.failures) failure.repetition = counts.runs;
  if (tells_more(repetition.failures, failures)) {
    // As within one run of a test, a crash or a hang comes last and decides the outcome.
    const bool goes_first =
        repetition.outcome == Outcome::fail && !failures.empty() && failures.back().outcome() != Outcome::fail;
    failures.insert(goes_first ? failures.begin() : failures.end(), repetition.failures.begin(),
                    repetition.failures.end());
  }

  if (counts.runs == 1 || interest_of(repetition) > interest_of(total)) total = std::move(repetition);
  if (!failures.empty()) total.outcome = failures.back().outcome();
  total.failures = std::move(failures);
  total.repetitions = counts;
  total.seconds = seconds;
}

}  // namespace clgl::runner
