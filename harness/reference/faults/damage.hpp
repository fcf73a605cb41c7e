// Faults in the data: what OpenCL holds is changed just after an acquire, or just before a release.
#pragma once

#include "reference/layer/layer.hpp"
#include "reference/layer/mapping.hpp"

namespace clgl::reference {

struct Damage {
  bool (*applies_to)(cl_mem memory);
  void (*apply)(cl_mem memory, const Mapping& contents);
};

void damage_after_acquire(Table& table, Damage damage);
void damage_before_release(Table& table, Damage damage);

void zero_contents(cl_mem memory, const Mapping& contents);

}  // namespace clgl::reference
