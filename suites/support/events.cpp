#include "support/events.hpp"

#include "fixture/test.hpp"

namespace clgl {

Gate::Gate(cl_context context) : event_(cl::created(clCreateUserEvent(context, cl::errcode()))) {
  opener_ = std::thread([this] {
    // Long enough for a command that does not wait to be done first. A right driver passes at any speed.
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    open_ = true;
    clSetUserEventStatus(event_, CL_COMPLETE);
  });
}

void wait_for(const cl::Event& event) { cl::check(clWaitForEvents(1, event.address())); }

cl_int status_of(cl_event event) { return cl::info<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS); }

void expect_to_complete(cl_event event) {
  cl_int status = status_of(event);
  for (; status == CL_SUBMITTED; status = status_of(event)) std::this_thread::yield();
  EXPECT_EQ(status, CL_COMPLETE);
}

}  // namespace clgl
