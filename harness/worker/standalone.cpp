#include "worker/standalone.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "runner/choice.hpp"
#include "worker/test_run.hpp"

namespace clgl::worker {
namespace {

// Other processes list and probe, so a debugger on this one sees nothing but the test.
std::unique_ptr<Session> open_session(runner::Drivers& drivers) {
  const auto subjects = runner::choose_and_probe(drivers, runner::choice_from_environment(), native_winsys);
  if (subjects.empty()) throw UserError("there is no OpenCL device; `clgl devices` says why");
  const auto& subject = subjects.front();
  fmt::print("On {}. Set CLGL_DEVICE for another.\n", subject.device.id);
  set_environment(subject.environment);
  for (const auto& [winsys, environment] : subject.gl_environment) set_environment(environment);
  return std::make_unique<Session>(subject.device, subject.address.platform, subject.address.device);
}

// Prints what a test observed, which GoogleTest has no word for.
class ObservationPrinter final : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo&) override {
    for (const auto& observation : std::exchange(findings(), {}).observations)
      fmt::print("Observed: {}\n", printable(observation));
  }
};

}  // namespace

int run_standalone() {
  std::optional<runner::Drivers> drivers;
  std::unique_ptr<Session> session;
  try {
    if (!GTEST_FLAG_GET(list_tests)) session = open_session(drivers.emplace());
  } catch (const UserError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return static_cast<int>(ExitStatus::bad_usage);
  }
  const auto tests = declared_tests(native_winsys);
  register_tests(tests, [&]() -> Session& { return *session; });
  auto& run = *testing::UnitTest::GetInstance();
  run.listeners().Append(new ObservationPrinter);
  const int status = RUN_ALL_TESTS();
  const bool nothing_ran = session && run.test_to_run_count() == run.skipped_test_count();
  return nothing_ran ? static_cast<int>(ExitStatus::nothing_ran) : status;
}

}  // namespace clgl::worker
