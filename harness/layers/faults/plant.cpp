// The layer clgl-faults: plants the fault that CLGL_REFERENCE_FAULT names.
#include <cstdlib>

#include "faults/fault.hpp"

namespace clgl::reference {

void install(Table& table) {
  const char* name = std::getenv("CLGL_REFERENCE_FAULT");
  if (!name || !*name) return;
  for (const Fault& fault : all_faults()) {
    if (fault.name == name) return fault.plant(table);
  }
  refuse(CL_INVALID_VALUE, std::string("CLGL_REFERENCE_FAULT='") + name + "' is no fault; `clgl faults` lists them");
}

}  // namespace clgl::reference
