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

namespace clgl::runner {
namespace {

// One fault can fail thousands of cases. Once this many with one cause have failed alone too, and none has passed,
// the rest are believed.
constexpr std::size_t confirmations_needed = 8;

class DeviceRun final : BatchListener {
 public:
  DeviceRun(Run& run, const Subject& subject, const DeviceQuirks& quirks, const RunSettings& settings,
            const ShowProgress& show_progress)
      : run_(run),
        subject_(subject),
        quirks_(quirks),
        settings_(settings),
        show_progress_(show_progress),
        journal_(settings.folder / "journal.jsonl", run, settings.resume) {}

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
    collect(tests);
  }

 private:
  struct Plan {
    Batch together;
    Batch suspects;  // of having taken the machine down: they run last, and one at a time
  };

  Plan make_plan(const Catalogue& tests) {
    Plan plan;
    for (const auto& test : tests) {
      if (auto result = result_without_running(test)) {
        record(test, std::move(*result));
      } else {
        (journal_.earlier().cut_short.contains(test.name) ? plan.suspects : plan.together).push_back(&test);
      }
    }
    // What a broken probe keeps from running must not look merely skipped, whatever the filter.
    for (const auto& broken : subject_.broken_probes) {
      const auto uses_it = [&](const TestSpec& test) { return test.winsys == broken.first; };
      if (std::any_of(tests.begin(), tests.end(), uses_it)) record_broken_probe(broken.first);
    }
    journal_.stopped();
    return plan;
  }

  std::optional<TestResult> result_without_running(const TestSpec& test) {
    if (const auto reason = reason_to_skip(test.needs, subject_.device, test.winsys))
      return TestResult{.message = *reason};
    if (const auto quirk = quirks_.forbids(test)) return TestResult{.message = quirk->reason};
    const auto& [results, cut_short] = journal_.earlier();
    if (cut_short.size() == 1 && cut_short.contains(test.name)) {
      TestResult result{
          .name = test.name,
          .parts = test.parts,
          .outcome = test.observes ? Outcome::observed : Outcome::crash,
          .message = "the run died while this test was running: the machine went down, or clgl was killed"};
      if (!test.observes) {
        result.add_failure({FailureKind::crash, result.message});
        result.alone = Outcome::crash;  // it is not to be tried again
      }
      journal_.ended(result);
      return result;
    }
    if (const auto earlier = results.find(test.name); earlier != results.end()) return earlier->second;
    return std::nullopt;
  }

  void record_broken_probe(Winsys winsys) {
    const Ending& probe = subject_.broken_probes.at(winsys);
    const TestParts parts{"Probe", "Shares"};
    const TestSpec test{.name = parts.name(winsys), .parts = parts, .suite = "properties", .winsys = winsys};
    TestResult result{.details = probe.details};
    result.add_failure(probe.failure());
    record(test, std::move(result));
  }

  const TestResult& record(const TestSpec& test, TestResult result) {
    result.name = test.name;
    result.parts = test.parts;
    result.suite = test.suite;
    result.winsys = test.winsys;
    result.requirements = test.requirements();
    quirks_.judge(result);
    return results_[test.name] = std::move(result);
  }

  void run_here(const Batch& batch) {
    if (!stopped_) run_batch(subject_, batch, {settings_.timeout, settings_.folder / picture_folder_name}, *this);
  }

  void run_failures_alone(const Catalogue& tests) {
    std::map<std::string, Batch> by_cause;
    for (const auto& test : tests) {
      const auto found = results_.find(test.name);
      if (found == results_.end() || found->second.verdict != Verdict::unexpected || found->second.alone) continue;
      if (!reason_to_skip(test.needs, subject_.device, test.winsys)) by_cause[cause_of(found->second)].push_back(&test);
    }
    std::vector<Batch> groups;
    for (auto& [cause, group] : by_cause) groups.push_back(std::move(group));
    retrying_ = true;
    in_parallel(groups.size(), settings_.jobs, [&](std::size_t i) {
      std::size_t tried = 0;
      bool any_passed = false;
      for (const auto* test : groups[i]) {
        if (tried++ == confirmations_needed && !any_passed) break;
        run_here({test});
        any_passed |= results_.at(test->name).alone == Outcome::pass;
      }
    });
  }

  void collect(const Catalogue& tests) {
    for (const auto& test : tests) {
      if (auto node = results_.extract(test.name)) run_.tests.push_back(std::move(node.mapped()));
    }
    run_.complete = run_.tests.size() == tests.size() && !was_interrupted();
    for (auto& [name, probe] : results_) run_.tests.push_back(std::move(probe));
  }

  void add_note(const std::string& note) {
    const std::lock_guard lock(mutex_);
    append_if_new(run_.notes, note);
  }

  void stop(const std::string& why) {
    stopped_ = true;
    add_note(why);
  }

  bool may_begin(const TestSpec& test) override {
    if (!stopped_) journal_.began(test.name);
    return !stopped_;
  }

  void ended(const TestSpec& test, TestResult result) override {
    std::unique_lock lock(mutex_);
    if (retrying_) {
      const Outcome alone = result.outcome;
      result = results_.at(test.name);
      result.alone = alone;
    }
    const TestResult& recorded = record(test, std::move(result));
    journal_.ended(recorded);
    if (retrying_) return;
    ++progress_.done;
    progress_.red += recorded.is_red() ? 1 : 0;
    show_progress_(progress_);
    const bool fail_now = settings_.fail_fast && recorded.is_red();
    lock.unlock();
    if (fail_now) stop("--fail-fast stopped the run at its first unexpected result.");
  }

  void died_outside_a_test(const Ending& ending) override {
    add_note("A worker died outside any test: " + ending.message + '.');
  }

  void hung() override {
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
  std::map<std::string, TestResult> results_;
  Progress progress_;
  std::atomic<bool> stopped_{false};
  bool retrying_ = false;
};

}  // namespace

Run run_on_device(Run run, const Subject& subject, const Catalogue& tests, const DeviceQuirks& quirks,
                  const RunSettings& settings, const ShowProgress& show_progress) {
  const auto start = Clock::now();
  run.device = subject.device;
  run.os = os_name();
  run.clgl_version = CLGL_VERSION;
  run.started = time_now();
  DeviceRun(run, subject, quirks, settings, show_progress).run(tests);
  quirks.record_lost_sharing(run);
  run.seconds = Seconds(Clock::now() - start).count();
  return run;
}

}  // namespace clgl::runner
