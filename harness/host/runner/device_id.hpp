#pragma once

#include <set>

#include "catalogue/device.hpp"

namespace clgl::runner {

inline constexpr std::string_view reference_id = "reference";

// The driver and then the device, without what an update would change: "nvidia-h100-80gb-hbm3". It is safe as a file
// name, and gets a number if `taken` has it already.
std::string make_device_id(const Device& device, const std::set<std::string>& taken);

}  // namespace clgl::runner
