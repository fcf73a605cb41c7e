#include "runner/batches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "runner/running_test.hpp"

namespace clgl::runner {
namespace {

// With fewer, starting another worker costs more than it saves.
constexpr std::size_t tests_worth_a_worker = 500;

using Waiting = std::map<std::string, const TestSpec*>;

Seconds limit_for(const TestSpec& test, const BatchSettings& settings) {
  const Seconds own = test.time_limit;
  // A probe for a hang need not be waited on for longer just because the device is slow.
  return test.observes ? std::min(own, settings.timeout.value_or(own)) : settings.timeout.value_or(own);
}

// Runs waiting tests in one worker for as long as it lives, and says how it ended. Nothing means that the listener
// wants no more.
std::optional<Outcome> run_in_one_worker(const Subject& subject, Waiting& waiting, const BatchSettings& settings,
                                         BatchListener& listener) {
  auto job = subject.job(protocol::Task::run_tests);
  job.picture_folder = settings.picture_folder;
  for (const auto& [name, test] : waiting) {
    job.tests.push_back(name);
    job.declarations.insert(test->parts.declaration());
  }
  Worker worker(job, subject.environment_for(waiting.begin()->second->winsys));

  std::optional<RunningTest> running;
  const auto finish = [&] {
    listener.ended(running->spec(), running->result());
    running.reset();
  };
  while (auto event = worker.next_event(running ? limit_for(running->spec(), settings) : default_patience)) {
    if (const auto* began = std::get_if<protocol::Began>(&*event)) {
      const TestSpec& test = *waiting.extract(began->test).mapped();
      if (!listener.may_begin(test)) return std::nullopt;
      running.emplace(test);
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
  if (waiting.size() == job.tests.size())
    throw UserError(fmt::format("the worker ran no test: {}\n{}", ending.message, ending.details));
  if (running) {
    if (ending.outcome != Outcome::pass) running->take_death(ending);
    finish();
  } else if (ending.outcome != Outcome::pass) {
    listener.died_outside_a_test(ending);
  }
  return ending.outcome;
}

}  // namespace

std::vector<Batch> make_batches(const std::vector<const TestSpec*>& tests, std::size_t jobs) {
  std::vector<Batch> batches;
  // Tests that provoke undefined behaviour stay away from those that give verdicts.
  std::map<std::pair<bool, std::optional<Winsys>>, Batch> groups;
  for (const auto* test : tests) {
    if (test->isolated) {
      batches.push_back({test});
    } else {
      groups[{!test->observes, test->winsys}].push_back(test);
    }
  }
  for (const auto& [kind, group] : groups) {
    const std::size_t first = batches.size();
    const std::size_t count = std::clamp<std::size_t>(group.size() / tests_worth_a_worker, 1, jobs);
    batches.resize(first + count);
    // Dealt out in turn, because neighbours cost about the same.
    for (std::size_t i = 0; i < group.size(); ++i) batches[first + i % count].push_back(group[i]);
  }
  return batches;
}

void run_batch(const Subject& subject, const Batch& batch, const BatchSettings& settings, BatchListener& listener) {
  Waiting waiting;
  for (const auto* test : batch) waiting[test->name] = test;
  while (!waiting.empty()) {
    const auto ending = run_in_one_worker(subject, waiting, settings, listener);
    if (!ending) return;
    if (ending == Outcome::timeout) listener.hung();
  }
}

}  // namespace clgl::runner
