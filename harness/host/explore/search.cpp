#include "explore/search.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "explore/shrink.hpp"
#include "results/cause.hpp"

namespace clgl::explore {
namespace {

// Enough to pay for a worker's start, and few enough that its whole history can be shrunk.
constexpr std::uint64_t programs_for_a_worker = 64;

bool count_if_known(const Trial& trial, RouteName route, std::vector<Finding>& findings) {
  const auto known =
      std::ranges::find_if(findings, [&](const Finding& each) { return each.accounts_for(trial, route); });
  if (known != findings.end()) ++known->count;
  return known != findings.end();
}

void take_failure(const Place& place, const std::vector<Trial>& history, const Plan& plan, Exploration& done) {
  auto& findings = done.findings;
  if (count_if_known(history.back(), place.passage.route, findings)) return;
  // It is on record before the shrinking, which can be interrupted. Failures that do not recur are told apart by cause.
  const auto is_alike = [&, cause = cause_of(history.back().failure.value())](const Finding& each) {
    return !each.recurs && each.passage.route == place.passage.route && cause_of(each.failure()) == cause;
  };
  auto unshrunk = std::ranges::find_if(findings, is_alike);
  if (unshrunk == findings.end())
    unshrunk = findings.insert(unshrunk, {place.passage, history.back(), false, done.programs - 1, 0});
  ++unshrunk->count;

  const auto shrunk = shrink(place, history, plan.avoided.at(place.passage), plan.step_limit);
  if (!shrunk) return;
  const std::size_t count = unshrunk->count;
  findings.erase(unshrunk);
  if (!count_if_known(*shrunk, place.passage.route, findings))
    findings.push_back({place.passage, *shrunk, true, done.programs - 1, count});
}

using runner::Clock;

// Runs the programs in one worker, up to the first that fails.
std::vector<Trial> run_some(const Place& place, const std::vector<ProgramOrder>& orders, const Plan& plan,
                            Clock::time_point deadline, const ProgramRan& on_each, Exploration& done) {
  const auto start = Clock::now();
  auto trials = run_until_one_fails(place, orders, plan.step_limit, deadline);
  done.explored.insert(place.passage);
  done.searching += Clock::now() - start;
  for (const auto& trial : trials) {
    on_each(done.programs++, trial);
    done.used_opencl |= trial.uses_opencl;
    done.steps += trial.ran.size();
  }
  const auto& failure = trials.back().failure;
  if (!plan.given.empty() && failure && failure->kind == FailureKind::other && trials.back().program.empty())
    throw UserError("the steps cannot be read: " + failure->message);
  if (failure) take_failure(place, trials, plan, done);
  return trials;
}

void replay(const Place& place, const Plan& plan, const ProgramRan& on_each, Exploration& done) {
  for (std::span rest = plan.given; !rest.empty() && done.findings.size() < plan.most_findings;) {
    const auto some = rest.first(std::min<std::size_t>(rest.size(), programs_for_a_worker));
    const auto trials = run_some(place, {some.begin(), some.end()}, plan, Clock::time_point::max(), on_each, done);
    for (const auto& trial : trials)
      std::ranges::copy(trial.left_out, std::back_inserter(done.left_out[place.passage]));
    rest = rest.subspan(trials.size());
  }
}

}  // namespace

void search(const runner::Subject& subject, const Plan& plan, const ProgramRan& on_each, Exploration& done) {
  if (!plan.given.empty()) {
    for (const auto& [passage, avoided] : plan.avoided) replay({subject, passage}, plan, on_each, done);
    return;
  }
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(plan.time);
  while (true) {
    for (const auto& [passage, avoided] : plan.avoided) {
      if (done.programs > 0 && (Clock::now() >= deadline || done.programs == plan.most_programs)) return;
      std::vector<ProgramOrder> orders;
      while (orders.size() < std::min(programs_for_a_worker, plan.most_programs - done.programs))
        orders.push_back({plan.seed, done.programs + orders.size(), avoided});
      run_some({subject, passage}, orders, plan, deadline, on_each, done);
      if (done.findings.size() >= plan.most_findings) return;
    }
  }
}

}  // namespace clgl::explore
