#include "runner/batches.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "results/call_log.hpp"
#include "runner/running_test.hpp"

namespace clgl::runner {
namespace {

// With fewer, starting another worker costs more than it saves.
constexpr std::size_t tests_worth_a_worker = 500;
constexpr std::size_t rounds_worth_a_worker = 4;
// A worker holds all of its job in memory.
constexpr std::size_t most_tests_in_a_job = 20000;

using Waiting = std::multimap<std::string, const TestSpec*>;

Seconds limit_for(const TestSpec& test, const BatchSettings& settings) {
  const Seconds own = test.time_limit;
  // A probe for a hang need not be waited on for longer just because the device is slow.
  return test.observes ? std::min(own, settings.timeout.value_or(own)) : settings.timeout.value_or(own);
}

std::size_t workers_for(const Batch& group, std::size_t jobs) {
  const std::size_t rounds = group.size() / std::set(group.begin(), group.end()).size();
  return std::clamp<std::size_t>(std::max(group.size() / tests_worth_a_worker, rounds / rounds_worth_a_worker), 1,
                                 jobs);
}

// Runs waiting tests in one worker for as long as it lives, and says how it ended. Nothing means that the listener
// wants no more.
std::optional<Outcome> run_in_one_worker(const Subject& subject, Waiting& waiting, const BatchSettings& settings,
                                         BatchListener& listener) {
  auto job = subject.job(protocol::Task::run_tests);
  job.picture_folder = settings.picture_folder;
  std::optional<ScratchFolder> call_folder;
  if (settings.records_calls) job.call_folder = call_folder.emplace().path();
  for (const auto& [name, test] : waiting) {
    if (job.tests.size() == most_tests_in_a_job) break;
    job.tests.push_back(name);
    job.declarations.insert(test->parts.declaration());
  }
  const TestSpec& first = *waiting.begin()->second;
  Worker worker(job, subject.environment_for(first.winsys));

  const std::size_t waiting_at_first = waiting.size();
  std::optional<RunningTest> running;
  const auto finish = [&] {
    TestResult result = running->result();
    if (call_folder && is_failure(result.outcome)) result.calls = read_call_log(call_folder->path());
    listener.ended(running->spec(), std::move(result));
    running.reset();
  };
  while (auto event =
             worker.next_event(running ? limit_for(running->spec(), settings) : patience_for(settings.timeout))) {
    if (const auto* began = std::get_if<protocol::Began>(&*event)) {
      const auto next = waiting.extract(began->test);
      if (next.empty()) continue;
      if (!listener.may_begin(*next.mapped())) return std::nullopt;
      running.emplace(*next.mapped());
      worker.proceed();
    } else if (!running) {
      continue;
    } else if (const auto* checking = std::get_if<protocol::Checking>(&*event)) {
      running->take(*checking);
    } else if (const auto* failed = std::get_if<protocol::Failed>(&*event)) {
      running->take(*failed);
    } else if (const auto* ended = std::get_if<protocol::Ended>(&*event)) {
      running->take(*ended, worker.take_output());
      if (!running->spec().isolated) finish();
    }
  }

  const Ending& ending = worker.ending();
  const bool died = ending.outcome != Outcome::pass;
  if (waiting.size() == waiting_at_first) {
    listener.died(WorkerStage::start, first, died ? ending : Ending{Outcome::fail, "the worker ran no test"});
  } else if (running) {
    if (died) running->take_death(ending);
    finish();
  } else if (died) {
    listener.died(WorkerStage::end, first, ending);
  }
  return ending.outcome;
}

}  // namespace

std::vector<Batch> make_batches(const std::vector<const TestSpec*>& tests, std::size_t jobs) {
  std::vector<Batch> batches;
  // Tests that provoke undefined behaviour stay away from those that give verdicts, and one route's from another's.
  std::map<std::tuple<bool, std::optional<Winsys>, RouteName>, Batch> groups;
  for (const auto* test : tests) {
    if (test->isolated) {
      batches.push_back({test});
    } else {
      groups[{!test->observes, test->winsys, test->route_or_default()}].push_back(test);
    }
  }
  for (const auto& [kind, group] : groups) {
    const std::size_t first = batches.size();
    const std::size_t count = workers_for(group, jobs);
    batches.resize(first + count);
    // Dealt out in turn, because neighbours cost about the same.
    for (std::size_t i = 0; i < group.size(); ++i) batches[first + i % count].push_back(group[i]);
  }
  return batches;
}

void run_batch(const Subject& subject, const Batch& batch, const BatchSettings& settings, BatchListener& listener) {
  Waiting waiting;
  for (const auto* test : batch) waiting.emplace(test->name, test);
  while (!waiting.empty() && listener.may_start_worker(waiting.begin()->second->winsys)) {
    const auto ending = run_in_one_worker(subject, waiting, settings, listener);
    if (!ending) return;
    if (ending == Outcome::timeout) listener.hung();
  }
}

}  // namespace clgl::runner
