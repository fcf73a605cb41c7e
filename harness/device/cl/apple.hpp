#pragma once

#include <vector>

#include "cl/properties.hpp"

namespace clgl::cl {

// cl_APPLE_gl_sharing's device query. Unlike clGetGLContextInfoKHR it takes a context that already shares.
using AppleContextInfo = cl_int CL_API_CALL(cl_context context, void* cgl_context, cl_uint name, std::size_t capacity,
                                            void* value, std::size_t* size);

enum class VirtualScreens : cl_uint { current = 0x10000002, supported = 0x10000003 };

// clGetGLContextInfoAPPLE. Throws on a system that lacks it.
AppleContextInfo& apple_context_info();

// The devices behind a CGL context's virtual screens, which are the renderers that it can move between.
std::vector<cl_device_id> cgl_devices(cl_context sharing, NativeHandle cgl_context, VirtualScreens screens,
                                      AppleContextInfo& query = apple_context_info());

}  // namespace clgl::cl
