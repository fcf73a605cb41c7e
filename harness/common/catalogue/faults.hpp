#pragma once

#include <span>
#include <string>

#include "base/environment.hpp"

namespace clgl {

// A row of faults.tsv: something that --fault can plant in the reference driver. The code is in layers/faults.
struct FaultInfo {
  std::string name;
  std::string description;
  bool legal = false;       // an old but conforming driver
  Environment environment;  // what the driver under the reference driver needs before it loads
};

std::span<const FaultInfo> fault_catalogue();

}  // namespace clgl
