#pragma once

#include <CL/cl.h>

#include <string>
#include <vector>

namespace clgl::reference {

using Extensions = std::vector<cl_name_version>;

// The base device's, with this driver's sharing in place of any of its own.
Extensions device_extensions(cl_device_id device);
// The base platform's, and those that every device has.
Extensions platform_extensions();

std::string extension_names(const Extensions& extensions);

}  // namespace clgl::reference
