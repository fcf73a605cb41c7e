#pragma once

#include <chrono>

#include "cl/handle.hpp"
#include "fixture/compute.hpp"
#include "support/gate.hpp"

namespace clgl {

void wait_for(const cl::Event& event);
cl_int status_of(cl_event event);

// For the event of a fence, which is CL_SUBMITTED and then CL_COMPLETE. Asks until it changes or the time is up.
cl_int status_within(cl_event event, std::chrono::milliseconds time);

// For the event of a fence. This holds on a driver that refuses to wait for one, and on one that updates it only in a
// wait.
void expect_to_complete(cl_event event);

// For the event of a fence, which only an acquire or a release may wait for.
void expect_other_commands_to_refuse(Compute& compute, const cl::Event& event);

}  // namespace clgl
