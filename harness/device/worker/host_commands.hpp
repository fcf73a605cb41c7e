#pragma once

#include "protocol/protocol.hpp"

namespace clgl::worker {

// What a worker with no runner has the `clgl` beside it do, in other processes. Each may throw a UserError.
class HostCommands {
 public:
  // Nothing if there is no device, and then clgl has said why.
  std::optional<protocol::ChosenDevice> choose_device() const;

  // On the chosen device, in a new worker, and under the test's time limit. A crash or a hang is its outcome.
  TestResult run_alone(const TestSpec& test) const;

 private:
  bool succeeds(const char* command) const;

  ScratchFolder folder_;
};

}  // namespace clgl::worker
