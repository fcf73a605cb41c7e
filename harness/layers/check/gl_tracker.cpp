#include "check/gl_tracker.hpp"

#include <algorithm>

namespace clgl::checks {

void GlShareGroup::forget(const std::shared_ptr<TrackedObject>& object) {
  const auto [first, end] = shared.equal_range(object->gl);
  const auto entry = std::find_if(first, end, [&](const auto& each) { return each.second == object; });
  if (entry != end) shared.erase(entry);
  handed_over.erase(object);
}

bool GlShareGroup::lives() const { return std::ranges::any_of(contexts, &GlContext::lives); }

Objects GlShareGroup::made_from(GlName name) const {
  Objects objects;
  for (auto [entry, end] = shared.equal_range(name); entry != end; ++entry) objects.push_back(entry->second);
  return objects;
}

bool GlShareGroup::shares_any(GlName::Kind kind) const {
  const auto first = shared.lower_bound({kind, 0});
  return first != shared.end() && first->first.kind == kind;
}

bool GlShareGroup::has_objects_with_opencl() {
  std::erase_if(handed_over,
                [](const auto& object) { return !object->acquired && Past().covers(object->last_release); });
  return !handed_over.empty();
}

GlContext& GlTracker::record_context(void* handle, void* display, void* shares_with, bool is_egl) {
  const GlContext* sibling = find(shares_with);
  GlShareGroup* group = sibling ? sibling->group : &groups_.emplace_back();
  GlContext& context = contexts_.emplace_back(GlContext{handle, display, is_egl, group});
  std::erase_if(group->contexts, [](const GlContext* other) { return !other->lives(); });
  group->contexts.push_back(&context);
  by_handle_[handle] = &context;
  return context;
}

void GlTracker::record_display_closed(void* display) {
  for (const auto& [handle, context] : by_handle_) {
    if (context->display == display) context->destroyed = context->display_closed = true;
  }
}

GlContext* GlTracker::find(void* handle) const {
  const auto found = by_handle_.find(handle);
  return found != by_handle_.end() && found->second->lives() ? found->second : nullptr;
}

}  // namespace clgl::checks
