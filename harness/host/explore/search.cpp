#include "explore/search.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "explore/shrink.hpp"
#include "results/cause.hpp"

namespace clgl::explore {
namespace {

// Enough to pay for a worker's start, and few enough that its whole history can be shrunk.
constexpr std::uint64_t programs_for_a_worker = 64;

bool count_if_known(const Trial& trial, std::vector<Finding>& findings) {
  const auto known = std::ranges::find_if(findings, [&](const Finding& each) { return each.accounts_for(trial); });
  if (known != findings.end()) ++known->count;
  return known != findings.end();
}

void take_failure(const Place& place, const std::vector<Trial>& history, const Plan& plan, Exploration& done) {
  auto& findings = done.findings;
  if (count_if_known(history.back(), findings)) return;
  // It is on record before the shrinking, which can be interrupted. Failures that do not recur are told apart by cause.
  const auto is_alike = [cause = cause_of(history.back().failure.value())](const Finding& each) {
    return !each.recurs && cause_of(each.failure()) == cause;
  };
  auto unshrunk = std::ranges::find_if(findings, is_alike);
  if (unshrunk == findings.end())
    unshrunk = findings.insert(unshrunk, {place.winsys, history.back(), false, done.programs - 1, 0});
  ++unshrunk->count;

  const auto shrunk = shrink(place, history, plan.avoided.at(place.winsys), plan.step_limit);
  if (!shrunk) return;
  const std::size_t count = unshrunk->count;
  findings.erase(unshrunk);
  if (!count_if_known(*shrunk, findings)) findings.push_back({place.winsys, *shrunk, true, done.programs - 1, count});
}

}  // namespace

void search(const runner::Subject& subject, const Plan& plan, const ProgramRan& on_each, Exploration& done) {
  using runner::Clock;
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(plan.time);
  const bool replays = !plan.steps.empty();
  do {
    for (const auto& [winsys, avoided] : plan.avoided) {
      const auto start = Clock::now();
      if (!replays && done.programs > 0 && (start >= deadline || done.programs == plan.most_programs)) return;
      std::vector<ProgramOrder> orders;
      while (orders.size() < std::min(replays ? 1 : programs_for_a_worker, plan.most_programs - done.programs))
        orders.push_back({plan.seed, done.programs + orders.size(), avoided, plan.steps});

      const Place place{subject, winsys};
      const auto trials = run_until_one_fails(place, orders, plan.step_limit, deadline);
      done.searching += Clock::now() - start;
      for (const auto& trial : trials) {
        on_each(done.programs++, trial);
        done.used_opencl |= trial.uses_opencl;
        done.steps += trial.ran.size();
      }
      const auto& failure = trials.back().failure;
      if (replays && failure && failure->kind == FailureKind::other && trials.back().program.empty())
        throw UserError("the steps cannot be read: " + failure->message);
      if (failure) take_failure(place, trials, plan, done);
      if (done.findings.size() >= plan.most_findings) return;
    }
  } while (!replays);
}

}  // namespace clgl::explore
