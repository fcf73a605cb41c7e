#pragma once

#include <span>
#include <string_view>

namespace clgl::reference {

struct FaultInfo {
  std::string_view name;
  std::string_view description;
  bool legal = false;            // An old but conforming driver.
  std::string_view environment;  // "NAME=value" that the base needs before it loads, or empty.
};

// Loads no driver.
std::span<const FaultInfo> fault_catalogue();

}  // namespace clgl::reference
