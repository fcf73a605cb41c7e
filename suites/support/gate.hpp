#pragma once

#include <atomic>
#include <thread>

#include "cl/handle.hpp"
#include "fixture/temporary.hpp"

namespace clgl {

// A user event for commands to wait behind. A command that is done while the gate is shut did not wait for it.
//
// Another thread opens it, since a driver may block the thread that enqueues behind it. It does so once the test has
// enqueued something and then begun no call for a while, so a slow build or a busy machine cannot open it before the
// commands are there. A test that enqueues nothing behind its gate fails. There is one gate at a time.
//
// A test also fails if it releases anything but an event while commands wait behind the gate, which
// clSetUserEventStatus leaves undefined. So make the gate after the test's objects; a helper's own go in a Temporary.
class Gate {
 public:
  explicit Gate(cl_context context);
  ~Gate();

  const cl_event* address() const { return event_.address(); }
  bool is_open() const;

 private:
  void open_when_the_test_waits();

  KeptTemporaries temporaries_;
  cl::Event event_;
  std::atomic<bool> open_{false};
  std::atomic<bool> test_is_done_{false};
  cl_int opening_status_ = CL_SUCCESS;
  std::thread opener_;
};

}  // namespace clgl
