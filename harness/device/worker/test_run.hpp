#pragma once

#include "fixture/declaration.hpp"
#include "protocol/protocol.hpp"

namespace clgl::worker {

// Makes GoogleTest cases of them. The tests must outlive the run, and `make` is called as each one starts.
void register_tests(const std::vector<DeclaredTest>& tests,
                    const std::function<testing::Test*(const DeclaredTest&)>& make);

// The test itself, to run in this process.
testing::Test* instance_of(const DeclaredTest& test, Session& session);

// Runs the job's tests and tells the runner of each.
void run_supervised_tests(const protocol::Job& job, Session& session);

}  // namespace clgl::worker
