#include "runner/tally.hpp"

#include <algorithm>

#include "results/worker_results.hpp"
#include "runner/repetitions.hpp"

namespace clgl::runner {

TestResult Tally::judged(const TestSpec& test, TestResult result) const {
  result.name = test.name;
  result.parts = test.parts;
  result.suite = test.suite;
  result.winsys = test.winsys;
  result.route = test.route;
  result.requirements = test.requirements();
  quirks_.judge(result);
  return result;
}

const TestResult& Tally::add(const TestSpec& test, TestResult result) {
  auto& [total, runs] = entries_[test.name];
  result = judged(test, std::move(result));
  // Several workers can die in a run without --repeat, too.
  if (repeat_ == 1 && !is_worker_result(result)) {
    total = std::move(result);
  } else {
    add_repetition(total, std::move(result));
    quirks_.judge(total);
  }
  ++runs;
  return total;
}

const TestResult& Tally::settle(const TestSpec& test, TestResult result) {
  return (entries_[test.name] = {judged(test, std::move(result)), repeat_}).result;
}

const TestResult* Tally::find(const TestSpec& test) const {
  const auto found = entries_.find(test.name);
  return found == entries_.end() ? nullptr : &found->second.result;
}

int Tally::runs_left(const TestSpec& test) const {
  const auto found = entries_.find(test.name);
  return found == entries_.end() ? repeat_ : std::max(repeat_ - found->second.runs, 0);
}

std::vector<TestResult> Tally::take_results(const Catalogue& tests) {
  std::vector<TestResult> results;
  for (const auto& test : tests) {
    if (auto node = entries_.extract(test.name)) results.push_back(std::move(node.mapped().result));
  }
  for (auto& [name, entry] : entries_) results.push_back(std::move(entry.result));
  entries_.clear();
  return results;
}

}  // namespace clgl::runner
