#include "support/events.hpp"

#include <thread>
#include "fixture/test.hpp"

namespace clgl {

void wait_for(const cl::Event& event) { cl::check(clWaitForEvents(1, event.address())); }

cl_int status_of(cl_event event) { return cl::info<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS); }

void expect_to_complete(cl_event event) {
  cl_int status = status_of(event);
  for (; status == CL_SUBMITTED; status = status_of(event)) std::this_thread::yield();
  EXPECT_EQ(status, CL_COMPLETE);
}

}  // namespace clgl
