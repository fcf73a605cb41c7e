#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "check/tracked_object.hpp"
#include "layer/registry.hpp"

namespace clgl::checks {

// What the application has done so far. It judges nothing and calls no driver, and any thread may use it. Record a call
// once it has succeeded, but a release before it is made: the driver may give the address to another thread at once.
class Tracker {
 public:
  std::shared_ptr<TrackedObject> record_shared(cl_mem memory, cl_context context, GlName gl);
  // A view is a sub-buffer or an image that is made from another memory object.
  void record_view(cl_mem view, cl_mem parent);
  void record_acquired(cl_mem memory, bool acquired);
  void record_fence_event(cl_event event);
  // `memory` is the argument's value if it has the size of a handle, and otherwise null.
  void record_argument(cl_kernel kernel, cl_uint index, cl_mem memory);
  void record_clone(cl_kernel clone, cl_kernel source);

  void record_retain(cl_mem memory) { objects_.retain(memory); }
  void record_retain(cl_event event) { fence_events_.retain(event); }
  // Gives the object if that was the last reference to this handle.
  std::shared_ptr<TrackedObject> record_release(cl_mem memory) { return objects_.release(memory); }
  void record_release(cl_event event) { fence_events_.release(event); }
  // Any release forgets: that may miss a mistake, but never blames a later kernel at the same address.
  void record_release(cl_kernel kernel);

  // The shared object that a handle is, or is a view of. Null for any other value.
  std::shared_ptr<TrackedObject> object_behind(cl_mem memory) const { return objects_.find(memory); }
  Objects shared_arguments(cl_kernel kernel) const;
  bool is_fence_event(cl_event event) const { return fence_events_.find(event) != nullptr; }

 private:
  struct FenceEvent {};

  reference::Registry<cl_mem, TrackedObject> objects_;
  reference::Registry<cl_event, FenceEvent> fence_events_;
  mutable std::mutex arguments_mutex_;
  std::map<cl_kernel, std::map<cl_uint, std::weak_ptr<TrackedObject>>> arguments_;
};

}  // namespace clgl::checks
