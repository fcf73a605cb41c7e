#pragma once

#include "protocol/protocol.hpp"

// The runner, as a worker sees it.
namespace clgl::worker {

// Reads the job, and from then on reports crashes and ends this process if the runner goes away or gives up.
protocol::Job accept_job();

void tell(const protocol::Event& event);

// Says that a test begins, and returns when the runner has written that down.
void begin_test(const std::string& name);

}  // namespace clgl::worker
