// What the driver does with a check's finding: it prints it, and chooses the error if there is one.
#pragma once

#include <optional>
#include <vector>

#include "check/finding.hpp"
#include "layer/refusal.hpp"

namespace clgl::reference {

inline void report(const std::vector<checks::Finding>& findings) {
  for (const checks::Finding& finding : findings) diagnose(finding.message);
}

inline void refuse_if(const std::optional<checks::Finding>& finding, cl_int code) {
  if (finding) refuse(code, finding->message);
}

}  // namespace clgl::reference
