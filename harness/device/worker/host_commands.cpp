#include "worker/host_commands.hpp"

#include <array>
#include <cstdio>

#include "base/child.hpp"
#include "base/error.hpp"
#include "protocol/lone_test.hpp"
#include "results/json.hpp"
#include "results/json_file.hpp"

namespace clgl::worker {

std::optional<protocol::ChosenDevice> HostCommands::choose_device() const {
  if (!succeeds(protocol::choose_device_command)) return std::nullopt;
  return protocol::decode_chosen_device(read_file(folder_.path() / protocol::chosen_device_file, max_json_bytes));
}

TestResult HostCommands::run_alone(const TestSpec& test) const {
  write_file(folder_.path() / protocol::lone_test_file, json_text(test));
  if (!succeeds(protocol::run_alone_command)) throw UserError("clgl could not run the test in a process of its own");
  return read_json_file(folder_.path() / protocol::lone_result_file).get<TestResult>();
}

// Not through run_in_foreground(), after which this process could no longer be ended by SIGINT or SIGTERM.
bool HostCommands::succeeds(const char* command) const {
  std::array<uv_stdio_container_t, 3> streams{};
  for (const int descriptor : {1, 2}) {
    streams[descriptor].flags = UV_INHERIT_FD;
    streams[descriptor].data.fd = descriptor;
  }
  std::fflush(stdout);
  Child child;
  child.spawn({program_path("clgl").string(), command, folder_.path().string()}, current_environment(), streams, 0);
  while (!child.exit) child.wait_for_news();
  return child.exit->is_clean();
}

}  // namespace clgl::worker
