#include <array>
#include <cstdio>

#include "base/child.hpp"
#include "base/command_line.hpp"
#include "base/error.hpp"

namespace clgl {

int run_in_foreground(const CommandLine& command, const Environment& changes) {
  std::array<uv_stdio_container_t, 3> streams{};
  for (int descriptor = 0; descriptor < 3; ++descriptor) {
    streams[descriptor].flags = UV_INHERIT_FD;
    streams[descriptor].data.fd = descriptor;
  }
  Child child;
  Environment environment = changes;
  environment.merge(current_environment());
  try {
    child.spawn(command, environment, streams, 0);
  } catch (const UserError& error) {
    std::fprintf(stderr, "clgl: %s\n", error.what());
    return status_if_not_found;
  }
  while (!child.exit) child.wait_for_news();
  return static_cast<int>(child.exit->status);
}

}  // namespace clgl
