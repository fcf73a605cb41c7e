#include "report/digest.hpp"

#include <algorithm>
#include <cctype>

#include "base/lists.hpp"
#include "results/cause.hpp"

namespace clgl {

Status shown_status(const TestResult& result) {
  if (result.verdict == Verdict::fixed) return Status::fixed;
  if (result.is_red()) return result.verdict == Verdict::flaky ? Status::flaky : Status::unexpected;
  switch (result.outcome) {
    case Outcome::pass: return Status::passed;
    case Outcome::skip: return Status::skipped;
    case Outcome::observed: return Status::observed;
    default: return result.verdict == Verdict::ok ? Status::unexpected : Status::known;
  }
}

Counts::Counts(std::span<const TestResult> tests) {
  for (const auto& test : tests) ++counts_[static_cast<std::size_t>(shown_status(test))];
}

std::string cause_in_words(std::string cause) {
  constexpr std::string_view share = ": N of N ";
  if (const auto at = cause.find(share); at != std::string::npos) cause.replace(at, share.size(), ": ");
  const auto is_in_a_word = [&](std::size_t i) {
    return i < cause.size() && (std::isalnum(static_cast<unsigned char>(cause[i])) != 0 || cause[i] == '_');
  };
  for (std::size_t i = 1; i < cause.size(); ++i) {
    if (cause[i] == 'N' && !is_in_a_word(i - 1) && !is_in_a_word(i + 1)) cause.replace(i, 1, "...");
  }
  return cause;
}

std::string group_title(const TestResult& result) {
  if (result.outcome == Outcome::skip) {
    return result.quirk ? "quirk: " + result.quirk->reason : std::string(first_line(result.message));
  }
  return result.quirk ? result.quirk->reason : cause_in_words(cause_of(result));
}

std::vector<ResultGroup> group_results(const Results& results) {
  std::map<std::pair<Status, std::string>, Results> members;
  for (const auto* result : results) members[{shown_status(*result), group_title(*result)}].push_back(result);
  std::vector<ResultGroup> groups;
  groups.reserve(members.size());
  for (auto& [key, tests] : members) {
    // The first test stands for its group, so it is one of the most harmful.
    std::ranges::stable_sort(tests, {}, [](const TestResult* test) { return harm_of(*test); });
    const auto harm = harm_of(*tests.front());
    groups.push_back({key.first, key.second, std::move(tests), harm});
  }
  std::ranges::stable_sort(groups, {}, [](const ResultGroup& group) {
    return std::tuple(std::max(group.status, Status::flaky), group.harm, group.status, -std::ssize(group.tests));
  });
  return groups;
}

std::vector<ResultGroup> group_results(const Run& run, std::initializer_list<Status> wanted) {
  Results results;
  for (const auto& test : run.tests) {
    if (contains(wanted, shown_status(test))) results.push_back(&test);
  }
  return group_results(results);
}

std::map<Harm, std::vector<ResultGroup>> by_harm(std::vector<ResultGroup> groups) {
  std::map<Harm, std::vector<ResultGroup>> sorted;
  for (auto& group : groups) sorted[group.harm.value_or(Harm::wrong_answer)].push_back(std::move(group));
  return sorted;
}

}  // namespace clgl
