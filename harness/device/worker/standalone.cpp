#include "worker/standalone.hpp"

#include <fmt/format.h>

#include "base/command_line.hpp"
#include "base/descriptors.hpp"
#include "base/error.hpp"
#include "worker/test_run.hpp"

namespace clgl::worker {
namespace {

// Other processes list and probe, so a debugger on this one sees nothing but the test. Null if there is no device,
// and then clgl has said why.
std::unique_ptr<Session> open_session(const fs::path& folder) {
  constexpr std::uintmax_t longest_answer = 1 << 20;
  if (run_in_foreground({program_path("clgl").string(), protocol::choose_device_command, folder.string()}, {}) != 0)
    return nullptr;
  const auto chosen = protocol::decode_chosen_device(read_file(folder / protocol::chosen_device_file, longest_answer));
  fmt::print("On {}. Set CLGL_DEVICE for another.\n", chosen.device.id);
  set_environment(chosen.environment);
  return std::make_unique<Session>(chosen.device, chosen.address.platform, chosen.address.device);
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
  open_standard_streams();
  std::optional<ScratchFolder> folder;
  std::unique_ptr<Session> session;
  try {
    if (!GTEST_FLAG_GET(list_tests)) session = open_session(folder.emplace().path());
  } catch (const UserError& error) {
    fmt::print(stderr, "{}\n", error.what());
  }
  if (!session && !GTEST_FLAG_GET(list_tests)) return static_cast<int>(ExitStatus::bad_usage);
  const auto tests = declared_tests(native_winsys);
  register_tests(tests, [&]() -> Session& { return *session; });
  auto& run = *testing::UnitTest::GetInstance();
  run.listeners().Append(new ObservationPrinter);
  const int status = RUN_ALL_TESTS();
  const bool nothing_ran = session && run.test_to_run_count() == run.skipped_test_count();
  return nothing_ran ? static_cast<int>(ExitStatus::nothing_ran) : status;
}

}  // namespace clgl::worker
