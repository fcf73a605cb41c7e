#pragma once

#include "runner/subject.hpp"

namespace clgl::runner {

// Tests of one window system that share a worker and its contexts.
using Batch = std::vector<const TestSpec*>;

// One for each isolated test, since those are the slowest, and then up to `jobs` of equal weight for each window
// system.
std::vector<Batch> make_batches(const std::vector<const TestSpec*>& tests, std::size_t jobs);

// Whoever wants a batch run.
class BatchListener {
 public:
  virtual ~BatchListener() = default;

  // The test waits for the answer. False ends the batch.
  virtual bool may_begin(const TestSpec& test) = 0;
  // `result` has the outcome, the texts, the pictures and the time.
  virtual void ended(const TestSpec& test, TestResult result) = 0;
  virtual void died_outside_a_test(const Ending& ending) = 0;
  // Called once the worker that hung is gone.
  virtual void hung() = 0;
};

struct BatchSettings {
  std::optional<Seconds> timeout;  // instead of each test's own limit
  fs::path picture_folder;
};

// A worker that dies takes one test with it, and a new worker goes on with the rest.
void run_batch(const Subject& subject, const Batch& batch, const BatchSettings& settings, BatchListener& listener);

}  // namespace clgl::runner
