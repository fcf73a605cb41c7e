#pragma once

#include <vector>

#include "base/version.hpp"
#include "cl/api.hpp"

namespace clgl::cl {

std::vector<cl_platform_id> platforms();
std::vector<cl_device_id> devices_of(cl_platform_id platform, cl_device_type type = CL_DEVICE_TYPE_ALL);
cl_platform_id platform_of(cl_device_id device);

ApiVersion version_of(cl_platform_id platform);
// The device's version, capped by its platform's.
ApiVersion version_of(cl_device_id device);
// The version that counts for a command: that of the queue's device, whatever else its context holds.
ApiVersion version_of(cl_command_queue queue);

}  // namespace clgl::cl
