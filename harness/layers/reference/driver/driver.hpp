// The parts of the reference driver. Each puts its entry points into the table.
#pragma once

#include <memory>
#include <vector>

#include "layer/layer.hpp"

namespace clgl::reference {

void install_platform(Table& table);
void install_contexts(Table& table);
void install_lifetimes(Table& table);
void install_objects(Table& table);
void install_acquire(Table& table);
void install_events(Table& table);
void install_corrections(Table& table);
void install_misuse_checks(Table& table);

// Whether a handle is another platform's. A null one is this driver's to refuse.
template <class Handle>
bool is_foreign(Handle handle) {
  return handle && !is_reference(handle);
}

// The reference platform's devices of a type, with the chosen one first. Refuses a type that is invalid or absent.
std::vector<cl_device_id> reference_devices(cl_device_type type);

// Refuses a list whose count and pointer disagree, or that holds null or an event of another context.
WaitList valid_wait_list(cl_context context, cl_uint count, const cl_event* events);

struct MemoryReleaser {
  void operator()(cl_mem memory) const { next.clReleaseMemObject(memory); }
};
using OwnedMemory = std::unique_ptr<_cl_mem, MemoryReleaser>;

// Wraps the table's retain and release, so that `registry()` counts the application's references to memory objects.
template <auto registry>
void count_references_in(Table& table) {
  static const auto retain = table.clRetainMemObject;
  static const auto release = table.clReleaseMemObject;
  table.clRetainMemObject = [](cl_mem memory) {
    registry().retain(memory);
    return retain(memory);
  };
  table.clReleaseMemObject = [](cl_mem memory) {
    registry().release(memory);
    return release(memory);
  };
}

}  // namespace clgl::reference
