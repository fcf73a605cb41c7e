// The layer clgl-faults: plants the fault that CLGL_REFERENCE_FAULT names.
#include <cstdlib>

#include "faults/fault.hpp"
#include "faults/mutants/mutants.hpp"

namespace clgl::reference {

Faults& written_mutants() {
  static Faults mutants;
  return mutants;
}

void install(Table& table) {
  const char* name = std::getenv("CLGL_REFERENCE_FAULT");
  if (!name || !*name) return;
  for (const Faults& list : {all_faults(), written_mutants()}) {
    for (const Fault& fault : list) {
      if (fault.name == name) return fault.plant(table);
    }
  }
  if (plant_mechanical_mutant(table, name)) return;
  refuse(CL_INVALID_VALUE, std::string("CLGL_REFERENCE_FAULT='") + name + "' is no fault; `clgl faults` lists them");
}

}  // namespace clgl::reference
