#pragma once

#include <CL/cl.h>

#include <map>
#include <span>

#include "check/order.hpp"
#include "layer/registry.hpp"

namespace clgl::checks {

struct Queue {
  cl_context context;
  bool in_order;
  std::size_t references = 1;
  Past enqueued;
  Past before_next;   // On an out-of-order queue, only what is before its last barrier.
  Mark unseen_event;  // Stands for an event in a wait list whose command went round the layer.
};

// The order that OpenCL's queues and events give. It calls no driver, and its user holds a lock.
class Queues {
 public:
  void record_queue(cl_command_queue handle, cl_context context, bool in_order);
  void record_retain(cl_command_queue handle);
  void record_release(cl_command_queue handle);
  // Null for a queue that was not recorded.
  Queue* find(cl_command_queue handle);

  // What a command with this wait list comes after.
  Past past_of_next(Queue& queue, std::span<const cl_event> wait_list);
  // `past` includes the command. `event` may be null.
  void record_command(cl_command_queue handle, const Past& past, bool is_barrier, cl_event event);

  void record_event(cl_event event, Past past);
  void record_user_event(cl_event event);
  void record_retain(cl_event event) { events_.retain(event); }
  void record_release(cl_event event) { events_.release(event); }
  // Of an event that was not recorded, all that was enqueued anywhere, so that no wait for it is overlooked.
  Past past_of(cl_event event) const;

 private:
  struct Event {
    Past past;
    Mark own;  // of a user event
  };

  std::map<cl_command_queue, Queue> queues_;
  reference::Registry<cl_event, Event> events_;
};

}  // namespace clgl::checks
