#pragma once

#include <CL/cl.h>

#include "trace/invocation.hpp"

// How much of the host's memory a call reads or writes. These may ask the drivers, and must not be recorded.
namespace clgl::trace {

struct Transfer {
  std::size_t size = 0;
  bool has_gaps = false;   // between rows, or before the first
  bool is_offset = false;  // into a pixel buffer, so that the host's memory is not touched
};

// For the call's parameter that points at pixels or at a buffer's data. Throws an Obstacle if the size is unknown.
Transfer transfer_of(const Invocation& call, const khronos::Parameter& pointer);

// Zero if the driver does not say.
std::size_t image_fact(cl_mem image, cl_image_info name);
bool is_1d_array(cl_mem image);

}  // namespace clgl::trace
