// All that is known of the program. No driver is called, and nothing is reported, while the lock is held.
#pragma once

#include <mutex>

#include "check/queues.hpp"
#include "check/wrapping.hpp"

namespace clgl::watch {

using checks::Finding;
using checks::Id;
using checks::Objects;
using reference::next;
using reference::Table;

struct State {
  std::mutex mutex;
  checks::Tracker tracker;
  checks::Queues queues;
  checks::GlTracker gl;
  std::map<cl_context, checks::TrackedContext> contexts;
  std::set<std::shared_ptr<checks::TrackedObject>> acquired;
};

// The state, for as long as this lives.
class Locked {
 public:
  State* operator->() const { return &state(); }
  State& operator*() const { return state(); }

 private:
  // Never destroyed, since programs call OpenCL from their destructors.
  static State& state() {
    static State& all = *new State;
    return all;
  }

  std::scoped_lock<std::mutex> lock_{state().mutex};
};

}  // namespace clgl::watch
