#pragma once

#include "fixture/declaration.hpp"
#include "protocol/protocol.hpp"

namespace clgl::worker {

// Makes GoogleTest cases of them. The tests must outlive the run, and `session` is called as each one starts.
void register_tests(const std::vector<DeclaredTest>& tests, const std::function<Session&()>& session);

// Runs the job's tests and tells the runner of each.
void run_supervised_tests(const protocol::Job& job, Session& session);

}  // namespace clgl::worker
