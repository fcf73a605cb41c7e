#include "base/child.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace clgl {
namespace {

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
  return pointers;
}

}  // namespace

Child::Child() { uv_loop_init(&loop_); }

Child::~Child() {
  uv_walk(
      &loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

void Child::spawn(const CommandLine& command, Environment changes, std::span<uv_stdio_container_t> streams,
                  unsigned flags) {
  changes.merge(current_environment());
  std::vector<std::string> settings;
  for (const auto& [name, value] : changes) settings.push_back(fmt::format("{}={}", name, value));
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
  const int error = uv_spawn(&loop_, &process, &options);
  if (error != 0) throw UserError(fmt::format("cannot run {}: {}", command.front(), uv_strerror(error)));
}

}  // namespace clgl
