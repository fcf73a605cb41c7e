// Work on the host that takes its place in a queue like any other command.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "layer/layer.hpp"
#include "layer/mapping.hpp"

namespace clgl::reference {

struct EventReleaser {
  void operator()(cl_event event) const;

  // A native kernel deletes its work. If it failed with its wait list and never ran, its event does.
  std::function<void()>* work = nullptr;
};
using Event = std::unique_ptr<_cl_event, EventReleaser>;

// One more reference to an event.
Event retained(cl_event event);

// The `region` argument that covers all of an image.
std::array<size_t, 3> whole_region(cl_mem image);

struct HostAccess {
  cl_mem memory;
  cl_map_flags flags;
  std::function<void(const Mapping&)> work;
};

// The first error of some host work, or CL_SUCCESS.
using WorkStatus = std::shared_ptr<std::atomic<cl_int>>;

struct EnqueuedAccess {
  std::vector<Event> events;  // One for each command. The last completes when all is done.
  // The events need not show it: a native kernel cannot fail, and PoCL 3.1 aborts if a command that nobody holds does.
  WorkStatus status;
};

// After the wait list, maps each object, does its work and unmaps it. Does not block, and the work may run on any
// thread.
EnqueuedAccess enqueue_host_access(cl_command_queue queue, std::span<const HostAccess> accesses, WaitList wait_list);

}  // namespace clgl::reference
