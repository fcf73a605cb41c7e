#include "base/command_line.hpp"

#include <array>
#include <csignal>

#include "base/child.hpp"

namespace clgl {

int run_in_foreground(const CommandLine& command, const Environment& changes) {
  std::array<uv_stdio_container_t, 3> streams{};
  for (int descriptor = 0; descriptor < 3; ++descriptor) {
    streams[descriptor].flags = UV_INHERIT_FD;
    streams[descriptor].data.fd = descriptor;
  }
  uv_signal_t terminate{};
  Child child;
  Environment environment = changes;
  environment.merge(current_environment());
  child.spawn(command, environment, streams, 0);
  // The terminal sends Ctrl-C to the child itself, but a request to terminate comes here alone.
  uv_signal_init(child.loop(), &terminate);
  terminate.data = &child.process;
  uv_signal_start(
      &terminate,
      [](uv_signal_t* handle, int signal) { uv_process_kill(static_cast<uv_process_t*>(handle->data), signal); },
      SIGTERM);
  while (!child.exit) child.wait_for_news();
  return child.exit->signal != 0 ? 128 + child.exit->signal : static_cast<int>(child.exit->status);
}

}  // namespace clgl
