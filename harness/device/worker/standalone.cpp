#include "worker/standalone.hpp"

#include <fmt/format.h>

#include "base/descriptors.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "worker/host_commands.hpp"
#include "worker/test_run.hpp"

namespace clgl::worker {
namespace {

// Stands in for a test that runs in another process, and gives GoogleTest its outcome.
class TestElsewhere final : public testing::Test {
 public:
  TestElsewhere(const DeclaredTest& test, const HostCommands& host) : test_(test), host_(host) {}

 private:
  void TestBody() override {
    const TestResult result = host_.run_alone(test_.spec);
    if (result.outcome == Outcome::skip) GTEST_SKIP() << result.message;
    if (result.outcome == Outcome::observed) findings().observations.push_back(result.message);
    for (const auto& failure : result.failures)
      ADD_FAILURE_AT(test_.declaration->file, test_.declaration->line) << failure.message;
    if (!result.failures.empty()) fmt::print("{}\n", printable(result.details));
  }

  const DeclaredTest& test_;
  const HostCommands& host_;
};

// Under `clgl run` such a test is skipped, and Probe.Shares fails for it. Another runner's batch may lack that one.
class TestWithBrokenSharing final : public testing::Test {
 public:
  TestWithBrokenSharing(const DeclaredTest& test, std::string reason) : test_(test), reason_(std::move(reason)) {}

 private:
  void TestBody() override { ADD_FAILURE_AT(test_.declaration->file, test_.declaration->line) << printable(reason_); }

  const DeclaredTest& test_;
  std::string reason_;
};

bool needs_broken_sharing(const TestSpec& test, const Device& device) {
  return test.winsys && std::ranges::any_of(every_route, [&](RouteName route) {
           return contains(test.needs, need::sharing(route)) &&
                  device.winsys.at(*test.winsys).by(route).sharing == Sharing::broken;
         });
}

// Decides in which process each test runs, so that none can spoil the rest of another runner's batch.
class Standalone final : public testing::EmptyTestEventListener {
 public:
  Standalone(const HostCommands& host, const protocol::ChosenDevice& chosen)
      : host_(host), session_(chosen.device, chosen.address.platform, chosen.address.device) {}

  testing::Test* make(const DeclaredTest& test) {
    const auto obstacle = reason_to_skip(test.spec.needs, session_.facts(), test.spec.winsys);
    if (obstacle && needs_broken_sharing(test.spec, session_.facts())) {
      runs_here_ = false;
      return new TestWithBrokenSharing(test, *obstacle);
    }
    runs_here_ = obstacle || !needs_another_process(test);
    return runs_here_ ? instance_of(test, session_) : new TestElsewhere(test, host_);
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    // GoogleTest has no word for them.
    for (const auto& observation : std::exchange(findings(), {}).observations)
      fmt::print("Observed: {}\n", printable(observation));
    if (runs_here_ && test.result()->Failed() && !is_the_only_test())
      is_spoiled_ = is_spoiled_ || !session_.is_healthy();
  }

 private:
  static bool is_the_only_test() {
    return testing::UnitTest::GetInstance()->test_to_run_count() == 1 && GTEST_FLAG_GET(repeat) == 1;
  }

  bool needs_another_process(const DeclaredTest& test) const {
    if (GTEST_FLAG_GET(break_on_failure)) return false;  // a debugger is on this process
    if (test.spec.observes) return true;                 // its crash or hang is no failure
    return !is_the_only_test() && (test.spec.isolated || test.may_corrupt || is_spoiled_);
  }

  const HostCommands& host_;
  Session session_;
  bool runs_here_ = true;
  bool is_spoiled_ = false;  // a failure has left this process's contexts unusable
};

int run_on_chosen_device(const std::vector<DeclaredTest>& tests) {
  const HostCommands host;
  // Other processes list and probe, so a debugger on this one sees nothing but the test.
  const auto chosen = host.choose_device();
  if (!chosen) return static_cast<int>(ExitStatus::bad_usage);
  fmt::print("On {}. Set CLGL_DEVICE for another.\n", chosen->device.id);
  set_environment(chosen->environment);

  Standalone standalone(host, *chosen);
  register_tests(tests, [&](const DeclaredTest& test) { return standalone.make(test); });
  auto& run = *testing::UnitTest::GetInstance();
  run.listeners().Append(&standalone);
  const int status = RUN_ALL_TESTS();
  run.listeners().Release(&standalone);
  const bool nothing_ran = run.test_to_run_count() == run.skipped_test_count();
  const bool is_allowed = environment_variable("CLGL_ALLOW_ALL_SKIPPED").value_or("0") != "0";
  return nothing_ran && !is_allowed ? static_cast<int>(ExitStatus::nothing_ran) : status;
}

}  // namespace

int run_standalone() {
  open_standard_streams();
  const auto tests = declared_tests(native_winsys);
  if (GTEST_FLAG_GET(list_tests)) {
    register_tests(tests, nullptr);
    return RUN_ALL_TESTS();
  }
  try {
    return run_on_chosen_device(tests);
  } catch (const UserError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return static_cast<int>(ExitStatus::bad_usage);
  }
}

}  // namespace clgl::worker
