#pragma once

#include "catalogue/device.hpp"

namespace clgl {

// Whether each route works through each window system, with the reason for each "no".
std::string route_table(const Device& device);

// The device's extensions that have to do with sharing, whether or not clgl tests them.
std::string related_extensions(const Device& device);

}  // namespace clgl
