// What the driver knows about the base driver's handles. The handles themselves go to the application unwrapped.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "check/tracker.hpp"
#include "layer/host_access.hpp"
#include "layer/registry.hpp"
#include "reference/gl/object.hpp"
#include "reference/gl/share_group.hpp"

namespace clgl::reference {

// Each queue and each shared object also counts as a reference to its context's record.
struct ContextRecord {
  std::vector<cl_context_properties> properties;
  std::shared_ptr<ShareGroup> group;  // Null in an ordinary context.
};

struct QueueRecord {
  cl_context context;
};

struct SharedObject {
  cl_context context;
  GlObject object;
  Storage storage;
  cl_gl_object_type type;
  cl_mem texel_buffer;                 // What the image of a buffer texture is made from. Otherwise null.
  std::atomic<bool> acquired = false;  // As of the commands enqueued so far.
};

struct EventRecord {
  cl_command_type type;
  // The commands behind an acquire or release. PoCL 3.1 aborts when a command fails whose event nobody holds.
  std::vector<Event> parts;
  WorkStatus copies;  // Null for an event that copies nothing.
};

struct Records {
  Registry<cl_context, ContextRecord> contexts;
  Registry<cl_command_queue, QueueRecord> queues;
  Registry<cl_mem, SharedObject> objects;
  Registry<cl_event, EventRecord> events;
};

// Never destroyed: at exit the GL driver may already be gone, and applications release handles from destructors.
inline Records& records() {
  static Records& all = *new Records;
  return all;
}

// Records the last of an acquire's or release's commands as its event, and gives the application's reference to it.
inline cl_event event_of_handover(cl_command_type type, std::vector<Event> parts, const WorkStatus& copies) {
  Event done = std::move(parts.back());
  records().events.add(done.get(), std::make_shared<EventRecord>(EventRecord{type, std::move(parts), copies}));
  return done.release();
}

// Refuses a context that was made without GL properties.
std::shared_ptr<ShareGroup> share_group_of(cl_context context);

// What the checks read. It is kept apart from the records, which are what the driver needs to copy.
inline checks::Tracker& tracker() {
  static checks::Tracker& all = *new checks::Tracker;
  return all;
}

}  // namespace clgl::reference
