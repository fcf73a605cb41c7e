#pragma once

#include <deque>
#include <map>

#include "check/tracker.hpp"

namespace clgl::checks {

struct GlShareGroup {
  std::vector<GlContext*> contexts;
  std::multimap<GlName, std::shared_ptr<TrackedObject>> shared;
  std::set<std::shared_ptr<TrackedObject>> handed_over;  // Acquired at some time, and perhaps not back yet.
  int draws_to_inspect = 0;

  void forget(const std::shared_ptr<TrackedObject>& object);

  bool lives() const;
  // The OpenCL objects that stand for a GL object.
  Objects made_from(GlName name) const;
  bool shares_any(GlName::Kind kind) const;
  // Whether any object is acquired, or released by a command that the host has not waited for.
  bool has_objects_with_opencl();
};

struct GlContext {
  void* handle;
  void* display;
  bool is_egl;
  GlShareGroup* group;
  bool destroyed = false;
  bool display_closed = false;
  bool is_current = false;
  Past issued;
  Mark uninspected_draw;  // The last draw of which it is not known what it used.

  // A context outlives its destruction for as long as it is current.
  bool lives() const { return !destroyed || is_current; }
};

// The program's GL contexts and fences. It calls no driver, and its user holds a lock.
class GlTracker {
 public:
  GlContext& record_context(void* handle, void* display, void* shares_with, bool is_egl);
  void record_display_closed(void* display);
  // Null unless it lives.
  GlContext* find(void* handle) const;
  bool has_seen_a_context() const { return !contexts_.empty(); }

  std::map<const void*, Past> fences;

 private:
  // Kept for good, so that plain pointers to them stay valid.
  std::deque<GlShareGroup> groups_;
  std::deque<GlContext> contexts_;
  std::map<void*, GlContext*> by_handle_;
};

}  // namespace clgl::checks
