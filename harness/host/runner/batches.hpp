#pragma once

#include "results/worker_results.hpp"
#include "runner/subject.hpp"

namespace clgl::runner {

// Tests of one window system that share a worker and its contexts. A test runs as often as it is in here.
using Batch = std::vector<const TestSpec*>;

// One for each isolated test, since those are the slowest, and then up to `jobs` of equal weight for each window
// system.
std::vector<Batch> make_batches(const std::vector<const TestSpec*>& tests, std::size_t jobs);

// Whoever wants a batch run.
class BatchListener {
 public:
  virtual ~BatchListener() = default;

  // False ends the batch.
  virtual bool may_start_worker(std::optional<Winsys> winsys) = 0;
  // The test waits for the answer. False ends the batch.
  virtual bool may_begin(const TestSpec& test) = 0;
  // `result` has the outcome, the texts, the pictures and the time.
  virtual void ended(const TestSpec& test, TestResult result) = 0;
  // Outside any test. `first_test` stands for those that the worker was given.
  virtual void died(WorkerStage stage, const TestSpec& first_test, const Ending& ending) = 0;
  // Called once the worker that hung is gone.
  virtual void hung() = 0;
};

struct BatchSettings {
  std::optional<Seconds> timeout;  // instead of each test's own limit
  fs::path picture_folder;
  bool records_calls = false;  // for a batch of one test
};

// A worker that dies takes one test with it, and a new worker goes on with the rest.
void run_batch(const Subject& subject, const Batch& batch, const BatchSettings& settings, BatchListener& listener);

}  // namespace clgl::runner
