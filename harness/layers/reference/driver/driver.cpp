#include "reference/driver/driver.hpp"

#include "reference/driver/egl.hpp"
#include "reference/driver/stand_ins.hpp"
#include "reference/external/imports.hpp"

namespace clgl::reference {

void install(Table& table) {
  install_platform(table);
  install_contexts(table);
  install_lifetimes(table);
  install_objects(table);
  install_acquire(table);
  install_events(table);
  install_corrections(table);
  install_stand_ins(table);  // After all that answer for memory objects, since it wraps them.
#ifdef __linux__
  install_external_memory(table);
#endif
  install_misuse_checks(table);  // Last, because it wraps what the others have put there.
  install_egl(table);            // But for this, which lets a fence past one of those checks.
}

}  // namespace clgl::reference
