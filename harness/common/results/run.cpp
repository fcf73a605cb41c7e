#include "results/run.hpp"

#include <algorithm>

#include "results/cause.hpp"

namespace clgl {

void TestResult::add_failure(Failure failure) {
  constexpr std::size_t most_in_message = 5;
  constexpr std::size_t most_of_any_cause = 20;
  const auto has_its_cause = [&](const Failure& earlier) { return cause_of(earlier) == cause_of(failure); };
  if (failures.size() >= most_of_any_cause && std::any_of(failures.begin(), failures.end(), has_its_cause)) return;

  outcome = failure.outcome();
  if (failures.empty() || outcome != Outcome::fail) {
    message = failure.message;
  } else if (failures.size() < most_in_message) {
    message += '\n' + failure.message;
  }
  failures.push_back(std::move(failure));
}

const Failure& TestResult::main_failure() const {
  const Failure& decisive = outcome == Outcome::fail ? failures.at(0) : failures.at(failures.size() - 1);
  const auto unexplained =
      std::find_if(failures.begin(), failures.end(), [](const Failure& each) { return !each.known; });
  return decisive.known && unexplained != failures.end() ? *unexplained : decisive;
}

}  // namespace clgl
