#include "support/events.hpp"

#include <thread>
#include "fixture/test.hpp"

namespace clgl {

void wait_for(const cl::Event& event) { cl::check(clWaitForEvents(1, event.address())); }

cl_int status_of(cl_event event) { return cl::info<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS); }

cl_int status_within(cl_event event, std::chrono::milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  cl_int status = CL_SUBMITTED;
  {
    const notes::Unrecorded polling;
    for (status = status_of(event); status == CL_SUBMITTED && std::chrono::steady_clock::now() < deadline;
         status = status_of(event))
      std::this_thread::yield();
  }
  if (notes::listener != nullptr) {
    notes::listener->asked("CL_EVENT_COMMAND_EXECUTION_STATUS", status,
                           fmt::format("status_within($0, {})", time.count()), {event});
  }
  return status;
}

void expect_to_complete(cl_event event) {
  if (status_within(event, std::chrono::milliseconds(500)) == CL_SUBMITTED) clWaitForEvents(1, &event);
  const cl_int status = status_within(event, std::chrono::seconds(5));
  EXPECT_EQ(status, CL_COMPLETE) << status_names();
}

void expect_other_commands_to_refuse(Compute& compute, const cl::Event& event) {
  const auto from = compute.make_buffer(noise(64));
  const auto to = compute.make_buffer(64);
  const std::size_t items = 64;
  EXPECT_CL_ERROR(clEnqueueCopyBuffer(compute.queue(), from, to, 0, 0, 64, 1, event.address(), nullptr),
                  CL_INVALID_EVENT, CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_CL_ERROR(clEnqueueNDRangeKernel(compute.queue(), compute.add_kernel(from, 1), 1, nullptr, &items, nullptr, 1,
                                         event.address(), nullptr),
                  CL_INVALID_EVENT, CL_INVALID_EVENT_WAIT_LIST);
  cl::check(clFinish(compute.queue()));
}

}  // namespace clgl
