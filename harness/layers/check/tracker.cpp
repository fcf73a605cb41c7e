#include "check/tracker.hpp"

namespace clgl::checks {

std::shared_ptr<TrackedObject> Tracker::record_shared(cl_mem memory, cl_context context, GlName gl) {
  std::shared_ptr<TrackedObject> object(new TrackedObject{context, gl});
  objects_.add(memory, object);
  return object;
}

void Tracker::record_view(cl_mem view, cl_mem parent) {
  if (const auto object = objects_.find(parent)) objects_.add(view, object);
}

void Tracker::record_acquired(cl_mem memory, bool acquired) {
  if (const auto object = objects_.find(memory)) object->acquired = acquired;
}

void Tracker::record_fence_event(cl_event event) { fence_events_.add(event, std::make_shared<FenceEvent>()); }

void Tracker::record_argument(cl_kernel kernel, cl_uint index, cl_mem memory) {
  const auto object = objects_.find(memory);
  const std::scoped_lock lock(arguments_mutex_);
  if (object || arguments_.contains(kernel)) arguments_[kernel][index] = object;
}

void Tracker::record_clone(cl_kernel clone, cl_kernel source) {
  const std::scoped_lock lock(arguments_mutex_);
  if (arguments_.contains(source)) arguments_[clone] = arguments_[source];
}

void Tracker::record_release(cl_kernel kernel) {
  const std::scoped_lock lock(arguments_mutex_);
  arguments_.erase(kernel);
}

Objects Tracker::shared_arguments(cl_kernel kernel) const {
  const std::scoped_lock lock(arguments_mutex_);
  const auto found = arguments_.find(kernel);
  if (found == arguments_.end()) return {};
  Objects objects;
  for (const auto& [index, argument] : found->second) {
    if (auto object = argument.lock()) objects.push_back(std::move(object));
  }
  return objects;
}

}  // namespace clgl::checks
