#include "report/change.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/lists.hpp"
#include "results/cause.hpp"
#include "results/worker_results.hpp"

namespace clgl {
namespace {

// Without those that only follow from a wrongly accepted call. A crash or a hang always counts.
std::vector<Failure> independent_failures(std::span<const Failure> failures) {
  std::vector<Failure> independent;
  for (const Incident incident : incidents_in(failures)) {
    independent.push_back(incident.front());
    if (incident.size() > 1 && incident.back().outcome() != Outcome::fail) independent.push_back(incident.back());
  }
  return independent;
}

std::string cause_if_worded(const Failure& failure, const std::string& words) {
  return cause_of(Failure{.kind = failure.kind, .message = words});
}

bool has_failure_like(const TestResult& result, const Failure& wanted) {
  std::vector causes{cause_of(wanted)};
  if (!wanted.released_message.empty()) causes.push_back(cause_if_worded(wanted, wanted.released_message));
  return std::any_of(result.failures.begin(), result.failures.end(), [&](const Failure& failure) {
    // What was read from a file of release 1 can be several failures in one message.
    const auto lines = nonempty_parts(failure.message + '\n' + failure.released_message, "\n");
    return contains(causes, cause_of(failure)) || std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
             return contains(causes, cause_if_worded(failure, line));
           });
  });
}

// Release 1 kept a test's first five failures, or else only its crash or hang. It says nothing about the others.
std::span<const Failure> failures_to_look_for(const TestResult& ours, TestInRun theirs) {
  constexpr std::size_t kept_by_release_1 = 5;
  const std::span failures(ours.failures);
  const bool is_of_release_1 = theirs.run.clgl_version == "0.1.0";
  if (!is_of_release_1 || failures.empty() || ours.outcome != theirs.result->outcome) return failures;
  if (ours.outcome != Outcome::fail) return failures.last(1);
  const bool was_cut_short = split(theirs.result->message, "\n").size() >= kept_by_release_1;
  return was_cut_short ? failures.first(std::min(failures.size(), kept_by_release_1)) : failures;
}

bool has_failure_not_in(const TestResult& ours, TestInRun theirs) {
  const auto failures = independent_failures(failures_to_look_for(ours, theirs));
  return std::any_of(failures.begin(), failures.end(),
                     [&](const Failure& failure) { return !has_failure_like(*theirs.result, failure); });
}

std::optional<Change> change_of_failures(TestInRun before, TestInRun after) {
  const bool gained = has_failure_not_in(*after.result, before);
  const bool lost = has_failure_not_in(*before.result, after);
  const bool is_no_longer_known = after.result->is_red() && !before.result->is_red();
  if (gained && (!lost || is_no_longer_known)) return Change::new_failure;
  return gained || lost ? std::optional(Change::other_failure) : std::nullopt;
}

std::optional<Change> change_of_outcome(TestInRun before, TestInRun after) {
  const Outcome then = before.result->outcome;
  const Outcome now = after.result->outcome;
  if (is_failure(now)) return is_failure(then) ? change_of_failures(before, after) : Change::regression;
  if (outcome_in_words(before.result) == outcome_in_words(after.result)) return std::nullopt;
  if (then == Outcome::skip) return Change::newly_run;
  return is_failure(then) && now == Outcome::pass ? Change::fix : Change::observation;
}

bool is_listed_flake(const TestResult& result) { return result.verdict == Verdict::flaky && result.quirk; }

}  // namespace

std::optional<Change> change_between(TestInRun before, TestInRun after) {
  // A run has a worker's result only if one died, so its absence is as good as a pass.
  if (before.result == nullptr && is_worker_result(*after.result))
    return is_listed_flake(*after.result) ? Change::listed_flake : Change::regression;
  if (after.result == nullptr && is_worker_result(*before.result)) return std::nullopt;
  if (before.result == nullptr) {
    // That the old run never tried a test excuses no failure, unless a table lists it.
    const bool is_unexplained = is_failure(after.result->outcome) && after.result->is_red();
    return is_unexplained ? Change::regression : Change::newly_run;
  }
  if (after.result == nullptr || after.result->outcome == Outcome::skip) {
    if (before.result->outcome == Outcome::skip) return std::nullopt;
    return after.result == nullptr ? Change::missing : Change::new_skip;
  }
  const auto change = change_of_outcome(before, after);
  const bool flaked =
      is_listed_flake(*after.result) || (is_listed_flake(*before.result) && after.result->outcome == Outcome::pass);
  return change && flaked ? Change::listed_flake : change;
}

std::string outcome_in_words(const TestResult* result) {
  if (result == nullptr) return "not run";
  if (result->outcome == Outcome::pass) return "pass";
  if (!is_failure(result->outcome)) return fmt::format("{}: {}", name_of(result->outcome), first_line(result->message));
  std::vector<std::string> causes;
  for (const auto& failure : independent_failures(result->failures)) append_if_new(causes, cause_of(failure));
  return fmt::to_string(fmt::join(causes, " + "));
}

}  // namespace clgl
