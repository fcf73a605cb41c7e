#pragma once

#include "recording/recording.hpp"
#include "runner/subject.hpp"

namespace clgl::repro {

struct RecordedTest {
  TestResult result;
  runner::Ending ending;  // of its worker
  recording::Recording recording;
};

// Runs the test in a worker of its own. `job` is one that the subject gave, with anything that the test needs added.
RecordedTest record_test(const runner::Subject& subject, const TestSpec& test, protocol::Job job);

}  // namespace clgl::repro
