// Faults in the data: what OpenCL holds is changed just after an acquire, or just before a release.
#pragma once

#include "layer/layer.hpp"
#include "layer/mapping.hpp"

namespace clgl::reference {

struct Damage {
  bool (*applies_to)(cl_mem memory);
  void (*apply)(cl_mem memory, const Mapping& contents);
};

void damage_after_acquire(Table& table, Damage damage);
void damage_before_release(Table& table, Damage damage);

// Does nothing if the arguments are bad, which leaves them for the driver to refuse.
void enqueue_damage(const Damage& damage, cl_command_queue queue, cl_uint count, const cl_mem* list, cl_uint wait_count,
                    const cl_event* waits);

void zero_contents(cl_mem memory, const Mapping& contents);
void flip_rows(cl_mem image, const Mapping& contents);

}  // namespace clgl::reference
