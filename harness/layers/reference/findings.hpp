// What the driver does with a check's finding: it prints it, and chooses the error if there is one.
#pragma once

#include <cstdlib>
#include <optional>
#include <vector>

#include "check/finding.hpp"
#include "findings/variables.hpp"
#include "layer/refusal.hpp"

namespace clgl::reference {

// Under `clgl exec` the layer above names each mistake, with its place.
inline void report(const checks::Finding& finding) {
  if (!std::getenv(CLGL_CHECK_FOLDER)) diagnose(finding.message);
}

inline void report(const std::vector<checks::Finding>& findings) {
  for (const checks::Finding& finding : findings) report(finding);
}

inline void refuse_if(const std::optional<checks::Finding>& finding, cl_int code) {
  if (finding) report(*finding);
  require(!finding, code);
}

}  // namespace clgl::reference
