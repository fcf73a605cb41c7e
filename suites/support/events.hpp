#pragma once

#include "cl/handle.hpp"
#include "support/gate.hpp"

namespace clgl {

void wait_for(const cl::Event& event);
cl_int status_of(cl_event event);

// For the event of a fence: it is CL_SUBMITTED, and then CL_COMPLETE. This asks, and does not rely on a wait.
void expect_to_complete(cl_event event);

}  // namespace clgl
