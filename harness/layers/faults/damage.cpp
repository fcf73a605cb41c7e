#include "faults/damage.hpp"

#include <algorithm>

#include "faults/fault.hpp"
#include "layer/host_access.hpp"

namespace clgl::reference {
namespace {

Damage after_acquire;
Damage before_release;

}  // namespace

void enqueue_damage(const Damage& damage, cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                    const cl_event* waits) {
  if (!queue || !list || (wait_count == 0) != (waits == nullptr)) return;
  const WaitList wait_list(waits, wait_count);
  if (std::count(wait_list.begin(), wait_list.end(), nullptr) > 0) return;
  std::vector<HostAccess> accesses;
  for (cl_mem memory : std::span(list, count)) {
    if (gl_type_of(memory) == 0 || !damage.applies_to(memory)) continue;
    accesses.push_back({memory, CL_MAP_READ | CL_MAP_WRITE,
                        [memory, apply = damage.apply](const Mapping& contents) { apply(memory, contents); }});
  }
  if (!accesses.empty()) error_code_of([&] { enqueue_host_access(queue, accesses, wait_list); });
}

void damage_after_acquire(Table& table, Damage damage) {
  after_acquire = damage;
  table.clEnqueueAcquireGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, auto... rest) {
    const cl_int status = next.clEnqueueAcquireGLObjects(queue, count, list, rest...);
    if (status == CL_SUCCESS) enqueue_damage(after_acquire, queue, count, list, 0, nullptr);
    return status;
  };
}

void damage_before_release(Table& table, Damage damage) {
  before_release = damage;
  table.clEnqueueReleaseGLObjects = [](cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                                       const cl_event* waits, cl_event* event) {
    enqueue_damage(before_release, queue, count, list, wait_count, waits);
    return next.clEnqueueReleaseGLObjects(queue, count, list, wait_count, waits, event);
  };
}

void zero_contents(cl_mem /*memory*/, const Mapping& contents) {
  contents.for_each_row([](std::span<std::byte> row) { std::fill(row.begin(), row.end(), std::byte{}); });
}

void flip_rows(cl_mem /*image*/, const Mapping& contents) {
  for (size_t y = 0; y < contents.extent.height / 2; ++y) {
    const auto row = contents.row(y, 0);
    std::swap_ranges(row.begin(), row.end(), contents.row(contents.extent.height - 1 - y, 0).begin());
  }
}

}  // namespace clgl::reference
