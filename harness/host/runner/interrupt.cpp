#include "runner/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace clgl::runner {
namespace {

std::atomic<bool> interrupt_seen{false};

}  // namespace

void catch_interrupts() {
  const auto note = [](int) { interrupt_seen = true; };
  std::signal(SIGINT, note);
  std::signal(SIGTERM, note);
#ifndef _WIN32
  if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
  std::signal(SIGPIPE, SIG_IGN);  // a worker can die while it is being written to
#endif
}

bool was_interrupted() { return interrupt_seen; }

}  // namespace clgl::runner
