#pragma once

#include <CL/cl_icd.h>

#include <string>
#include <vector>

namespace clgl::cl {

// For loaders that ignore OPENCL_LAYERS, such as Wine's, Apple's and old ones. If the loader loads none of these, they
// are stacked on the table of entry points instead, the first nearest to the driver. Call it before any OpenCL
// function.
void insist_on_layers(std::vector<std::string> paths);

// The table to call, given the loader's. A layer that cannot be loaded is named on stderr and left out.
cl_icd_dispatch with_layers(const cl_icd_dispatch& loader);

}  // namespace clgl::cl
