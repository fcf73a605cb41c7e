#pragma once

#include <atomic>
#include <thread>

#include "cl/handle.hpp"

namespace clgl {

// A user event that another thread completes a moment after it is made: a driver may block the thread that enqueues
// behind it. A command that is done while the gate is shut did not wait for it.
class Gate {
 public:
  explicit Gate(cl_context context);
  ~Gate() { opener_.join(); }

  const cl_event* address() const { return event_.address(); }
  bool is_open() const { return open_; }

 private:
  cl::Event event_;
  std::atomic<bool> open_{false};
  std::thread opener_;
};

void wait_for(const cl::Event& event);
cl_int status_of(cl_event event);

// For the event of a fence: it is CL_SUBMITTED, and then CL_COMPLETE. This asks, and does not rely on a wait.
void expect_to_complete(cl_event event);

}  // namespace clgl
