#include "base/child.hpp"

#include <fmt/format.h>

#include "base/descriptors.hpp"
#include "base/error.hpp"

namespace clgl {
namespace {

void require_started(int error, std::string_view program) {
  if (error == 0) return;
  throw UserError(fmt::format("cannot run {}: {}{}", program, uv_strerror(error),
                              error == UV_EMFILE ? "; `ulimit -n` raises the limit" : ""));
}

}  // namespace

Child::Child() {
  constexpr std::size_t for_the_first_loop = 6;  // libuv aborts if it cannot have some of them
  const bool has_room = free_descriptors(for_the_first_loop) == for_the_first_loop;
  require_started(has_room ? uv_loop_init(&loop_) : UV_EMFILE, "another process");
}

Child::~Child() {
  uv_walk(
      &loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

void Child::spawn(const CommandLine& command, const Environment& environment, std::span<uv_stdio_container_t> streams,
                  unsigned flags) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : environment) settings.push_back(fmt::format("{}={}", name, value));
  auto arguments = c_strings(command);
  auto variables = c_strings(settings);
  uv_process_options_t options{};
  options.exit_cb = [](uv_process_t* ended, std::int64_t status, int signal) {
    static_cast<Child*>(ended->data)->exit = Exit{status, signal};
  };
  options.file = arguments.front();
  options.args = arguments.data();
  options.env = variables.data();
  options.flags = flags;
  options.stdio = streams.data();
  options.stdio_count = static_cast<int>(streams.size());
  process.data = this;
  require_started(uv_spawn(&loop_, &process, &options), command.front());
}

}  // namespace clgl
