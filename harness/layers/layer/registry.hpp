#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <unordered_map>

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

}  // namespace clgl::reference
