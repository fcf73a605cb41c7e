#pragma once

#include "runner/worker.hpp"

namespace clgl::runner {

// Puts a test's result together from what its worker says, and from how the worker ends.
class RunningTest {
 public:
  explicit RunningTest(const TestSpec& spec) : spec_(spec) {}

  const TestSpec& spec() const { return spec_; }

  void take(const protocol::Checking& checking) { requirement_ = checking.requirement; }
  void take(const protocol::Failed& failed) { add(failed.failure); }
  // `output` is what the worker printed during the test.
  void take(const protocol::Ended& ended, const std::string& output);
  void take_death(const Ending& ending);

  // With the time since this was made.
  TestResult result() const;

 private:
  void add(Failure failure);

  const TestSpec& spec_;
  Clock::time_point start_ = Clock::now();
  std::string requirement_;
  TestResult result_;
};

}  // namespace clgl::runner
