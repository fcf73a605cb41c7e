#include "runner/device_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/lists.hpp"
#include "results/cause.hpp"
#include "runner/batches.hpp"
#include "runner/interrupt.hpp"
#include "runner/journal.hpp"
#include "runner/parallel.hpp"
#include "runner/sharing_probe.hpp"
#include "runner/tally.hpp"

namespace clgl::runner {
namespace {

// One fault can fail thousands of cases. Once this many with one cause have done the same alone, and none has done
// otherwise, the rest are believed. Each hang costs a whole time limit.
constexpr std::size_t confirmations_needed = 8;
constexpr std::size_t confirmations_needed_of_a_hang = 2;

// The run stops here, because a shorter limit would call slow tests hangs and still take hours.
constexpr int most_hangs_of_one_cause = 5;
constexpr int most_failed_starts_in_a_row = 3;

TestResult result_of_ending(const Ending& ending) {
  TestResult result{.details = ending.details};
  result.add_failure(ending.failure());
  return result;
}

class DeviceRun final : BatchListener {
 public:
  DeviceRun(Run& run, const Subject& subject, const DeviceQuirks& quirks, const RunSettings& settings,
            const ShowProgress& show_progress)
      : run_(run),
        subject_(subject),
        quirks_(quirks),
        settings_(settings),
        show_progress_(show_progress),
        journal_(settings.folder / journal_file_name, run, settings.resume),
        tally_(quirks, run.repeat) {}

  void run(const Catalogue& tests) {
    try {
      const Plan plan = make_plan(tests);
      progress_.total = plan.together.size() + plan.suspects.size();
      const auto batches = make_batches(plan.together, settings_.jobs);
      in_parallel(batches.size(), settings_.jobs, [&](std::size_t i) { run_here(batches[i]); });
      for (const auto* suspect : plan.suspects) run_here({suspect});
      run_failures_alone(tests);
    } catch (const Interrupted&) {
      stop("The run was interrupted. --resume goes on from here.");
    }
    journal_.stopped();
    run_.complete = !was_interrupted() && std::all_of(tests.begin(), tests.end(), [&](const TestSpec& test) {
      return tally_.runs_left(test) == 0;
    });
    run_.tests = tally_.take_results(tests);
  }

 private:
  struct Plan {
    Batch together;
    Batch suspects;  // of having taken the machine down: they run last, and one at a time
  };

  Plan make_plan(const Catalogue& tests) {
    Plan plan;
    for (const auto& test : tests) {
      if (const auto reason = reason_to_skip(test.needs, subject_.device, test.winsys)) {
        tally_.settle(test, {.message = *reason});
      } else if (const auto quirk = quirks_.forbids(test)) {
        tally_.settle(test, {.message = quirk->reason});
      } else {
        take_from_journal(test);
      }
      int left = tally_.runs_left(test);
      if (left > 0 && journal_.earlier().cut_short.contains(test.name)) {
        plan.suspects.push_back(&test);
        --left;
      }
      plan.together.insert(plan.together.end(), left, &test);
    }
    for (const auto& worker : with_worker_results({})) take_from_journal(worker);
    // What a broken probe keeps from running must not look merely skipped, whatever the filter.
    for (const auto& broken : subject_.broken_probes) {
      const auto uses_it = [&](const TestSpec& test) {
        return test.winsys && Passage{test.route_or_default(), *test.winsys} == broken.first;
      };
      if (std::any_of(tests.begin(), tests.end(), uses_it)) record_broken_probe(broken.first);
    }
    journal_.stopped();
    return plan;
  }

  void take_from_journal(const TestSpec& test) {
    const auto& [ended, settled, cut_short] = journal_.earlier();
    if (const auto whole = settled.find(test.name); whole != settled.end()) {
      tally_.settle(test, whole->second);
      return;
    }
    if (const auto runs = ended.find(test.name); runs != ended.end()) {
      for (const auto& result : runs->second) tally_.add(test, result);
    }
    if (!cut_short.empty() && cut_short.count(test.name) == cut_short.size()) blame_for_the_runs_death(test);
  }

  // Such a test is not tried again.
  void blame_for_the_runs_death(const TestSpec& test) {
    TestResult death{.outcome = Outcome::observed,
                     .message = "the run died while this test was running: the machine went down, or clgl was killed"};
    if (!test.observes) death.add_failure({FailureKind::crash, death.message});
    TestResult whole = tally_.add(test, std::move(death));
    if (!test.observes) whole.alone = Outcome::crash;
    journal_.settled(tally_.settle(test, std::move(whole)));
  }

  void record_broken_probe(Passage passage) {
    tally_.settle(probe_spec(passage), result_of_ending(subject_.broken_probes.at(passage)));
  }

  void run_here(const Batch& batch) {
    run_batch(subject_, batch, {settings_.timeout, settings_.folder / picture_folder_name, retrying_}, *this);
  }

  void run_failures_alone(const Catalogue& tests) {
    std::map<std::string, Batch> by_cause;
    for (const auto& test : tests) {
      const auto* result = tally_.find(test);
      if (result == nullptr || result->verdict != Verdict::unexpected || result->alone) continue;
      if (tally_.runs_left(test) == 0 && !reason_to_skip(test.needs, subject_.device, test.winsys))
        by_cause[cause_of(*result)].push_back(&test);
    }
    std::vector<Batch> groups;
    for (auto& [cause, group] : by_cause) groups.push_back(std::move(group));
    retrying_ = true;
    in_parallel(groups.size(), settings_.jobs, [&](std::size_t i) { run_each_alone(groups[i]); });
  }

  void run_each_alone(const Batch& of_one_cause) {
    const auto result_of = [&](const TestSpec* test) {
      const std::lock_guard lock(mutex_);
      return *tally_.find(*test);
    };
    const bool hangs = result_of(of_one_cause.front()).outcome == Outcome::timeout;
    std::size_t tried = 0;
    bool any_differed = false;
    for (const auto* test : of_one_cause) {
      if (tried++ == (hangs ? confirmations_needed_of_a_hang : confirmations_needed) && !any_differed) break;
      run_here({test});
      any_differed |= result_of(test).differed_alone();
    }
  }

  // The caller holds the mutex for these three.
  void record(const TestSpec& test, TestResult result) {
    result = tally_.judged(test, std::move(result));
    journal_.ended(result);
    count_hang(result);
    const auto* before = tally_.find(test);
    const bool was_red = before != nullptr && before->is_red();
    const bool is_red = tally_.add(test, std::move(result)).is_red();
    progress_.red += is_red && !was_red ? 1 : 0;
    if (is_red && settings_.fail_fast) stop_locked("--fail-fast stopped the run at its first unexpected result.");
  }

  void count_hang(const TestResult& result) {
    if (result.outcome != Outcome::timeout || result.failures.back().known) return;
    const Failure& hang = result.failures.back();
    if (++hangs_by_cause_[cause_of(hang)] != most_hangs_of_one_cause) return;
    stop_locked(fmt::format(
        "The run stopped after {} hangs of one cause ({}), since each costs a whole time limit. --resume goes on "
        "from here, and a quirk entry with outcome \"skip\" keeps tests from running.",
        most_hangs_of_one_cause, first_line(hang.message)));
  }

  void stop_locked(const std::string& why) {
    stopped_ = true;
    append_if_new(run_.notes, why);
  }

  void stop(const std::string& why) {
    const std::lock_guard lock(mutex_);
    stop_locked(why);
  }

  bool may_start_worker(std::optional<Winsys> winsys) override {
    const std::lock_guard lock(mutex_);
    if (failed_starts_[winsys] < most_failed_starts_in_a_row) return !stopped_;
    append_if_new(run_.notes, fmt::format("Workers kept dying before their first test, so tests {} were left out.",
                                          winsys ? fmt::format("on {}", name_of(*winsys)) : "without GL"));
    return false;
  }

  bool may_begin(const TestSpec& test) override {
    if (stopped_) return false;
    journal_.began(test.name);
    return true;
  }

  void ended(const TestSpec& test, TestResult result) override {
    const std::lock_guard lock(mutex_);
    failed_starts_[test.winsys] = 0;
    if (retrying_) {
      TestResult whole = *tally_.find(test);
      whole.alone = result.outcome;
      if (!whole.differed_alone()) whole.calls = std::move(result.calls);
      journal_.settled(tally_.settle(test, std::move(whole)));
      return;
    }
    record(test, std::move(result));
    ++progress_.done;
    show_progress_(progress_);
  }

  void died(WorkerStage stage, const TestSpec& first_test, const Ending& ending) override {
    const std::lock_guard lock(mutex_);
    if (stage == WorkerStage::start) ++failed_starts_[first_test.winsys];
    if (stage == WorkerStage::end && first_test.observes) {
      // The specification allows a driver anything after what these tests do.
      append_if_new(run_.notes, "A worker died after tests that provoke undefined behaviour: " + ending.message + '.');
    } else {
      record(worker_result_spec(stage, first_test.winsys), result_of_ending(ending));
    }
  }

  void hung() override {
    if (stopped_) return;
    if (const auto why = why_dead(subject_, patience_for(settings_.timeout)))
      stop("The run stopped, because the device is dead after a hang: " + *why);
  }

  Run& run_;
  const Subject& subject_;
  const DeviceQuirks& quirks_;
  const RunSettings& settings_;
  const ShowProgress& show_progress_;
  Journal journal_;
  std::mutex mutex_;
  Tally tally_;
  std::map<std::string, int> hangs_by_cause_;
  std::map<std::optional<Winsys>, int> failed_starts_;
  Progress progress_;
  std::atomic<bool> stopped_{false};
  bool retrying_ = false;
};

}  // namespace

Run run_on_device(Run run, const Subject& subject, const Catalogue& tests, const DeviceQuirks& quirks,
                  const RunSettings& settings, const ShowProgress& show_progress) {
  const auto start = Clock::now();
  run.started = time_now();
  DeviceRun(run, subject, quirks, settings, show_progress).run(tests);
  quirks.record_lost_sharing(run);
  run.seconds = Seconds(Clock::now() - start).count();
  return run;
}

}  // namespace clgl::runner
