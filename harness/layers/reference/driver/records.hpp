// What the driver knows about the base driver's handles. The handles themselves go to the application unwrapped.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "layer/host_access.hpp"
#include "reference/gl/object.hpp"
#include "reference/gl/share_group.hpp"

namespace clgl::reference {

// A record lives while the application holds its handle. The references are counted here, since destructor callbacks
// exist for few types and versions.
template <class Handle, class Record>
class Registry {
 public:
  void add(Handle handle, std::shared_ptr<Record> record) {
    Entry entry{std::move(record), 1};
    const std::scoped_lock lock(mutex_);
    std::swap(entries_[handle], entry);
  }

  std::shared_ptr<Record> find(Handle handle) const {
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.find(handle);
    return entry == entries_.end() ? nullptr : entry->second.record;
  }

  void retain(Handle handle) {
    const std::scoped_lock lock(mutex_);
    if (const auto entry = entries_.find(handle); entry != entries_.end()) ++entry->second.references;
  }

  // Gives the record if that was its last reference.
  std::shared_ptr<Record> release(Handle handle) {
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.find(handle);
    if (entry == entries_.end() || --entry->second.references > 0) return nullptr;
    return entries_.extract(entry).mapped().record;
  }

 private:
  struct Entry {
    std::shared_ptr<Record> record;
    std::size_t references;
  };

  mutable std::mutex mutex_;
  std::unordered_map<Handle, Entry> entries_;
};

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
};

struct Records {
  Registry<cl_context, ContextRecord> contexts;
  Registry<cl_command_queue, QueueRecord> queues;
  Registry<cl_mem, SharedObject> objects;
  Registry<cl_mem, SharedObject> views;  // Sub-buffers and images that are made from a shared object.
  Registry<cl_event, EventRecord> events;
};

// Never destroyed: at exit the GL driver may already be gone, and applications release handles from destructors.
inline Records& records() {
  static Records& all = *new Records;
  return all;
}

// Refuses a context that was made without GL properties.
std::shared_ptr<ShareGroup> share_group_of(cl_context context);

// The shared object that a handle is, or is a view of. Null for any other value.
std::shared_ptr<SharedObject> shared_object_behind(cl_mem memory);

bool is_fence_event(cl_event event);

}  // namespace clgl::reference
