// Understood mistakes of base drivers, put right. A test that fails without a planted fault could catch none.
#include <algorithm>
#include <bit>
#include <cmath>

#include "layer/host_access.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"

namespace clgl::reference {
namespace {

constexpr size_t largest_pattern = 128;

void require_fill_target(cl_command_queue queue, cl_mem memory, bool buffer, cl_uint wait_count,
                         const cl_event* waits) {
  require(memory && (type_of(memory) == CL_MEM_OBJECT_BUFFER) == buffer, CL_INVALID_MEM_OBJECT);
  require(context_of(memory) == context_of(queue), CL_INVALID_CONTEXT);
  valid_wait_list(context_of(queue), wait_count, waits);
}

void require_within(size_t start, size_t length, size_t limit) {
  require(start <= limit && length <= limit - start, CL_INVALID_VALUE);
}

cl_int CL_API_CALL fill_buffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                               size_t offset, size_t size, cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return error_code_of([&] {
    if (is_reference(queue)) {
      require_fill_target(queue, buffer, true, wait_count, waits);
      require(pattern && std::has_single_bit(pattern_size) && pattern_size <= largest_pattern, CL_INVALID_VALUE);
      require(offset % pattern_size == 0 && size % pattern_size == 0, CL_INVALID_VALUE);
      require_within(offset, size, ask<size_t>(next.clGetMemObjectInfo, buffer, CL_MEM_SIZE));
    }
    check(next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, wait_count, waits, event));
  });
}

// The stored value of 1.0 in a normalized colour image. Otherwise 0.
float normalized_scale(const cl_image_format& format) {
  const cl_channel_order order = format.image_channel_order;
  if (order != CL_R && order != CL_RG && order != CL_RGBA && order != CL_BGRA) return 0;
  switch (format.image_channel_data_type) {
    case CL_UNORM_INT8: return CL_UCHAR_MAX;
    case CL_SNORM_INT8: return CL_CHAR_MAX;
    case CL_UNORM_INT16: return CL_USHRT_MAX;
    case CL_SNORM_INT16: return CL_SHRT_MAX;
    default: return 0;
  }
}

// PoCL 3.1 needs the colour aligned, and truncates it. A quarter of a step past the nearest value, truncating and
// rounding agree.
cl_float4 prepared_colour(const void* colour, const cl_image_format& format) {
  cl_float4 channels{};
  std::memcpy(&channels, colour, sizeof channels);
  const float scale = normalized_scale(format);
  if (scale == 0) return channels;
  for (float& channel : channels.s) {
    const float nearest = std::nearbyint(channel * scale);
    channel = std::clamp((nearest + std::copysign(0.25f, nearest)) / scale, -1.0f, 1.0f);
  }
  return channels;
}

// The bytes that the base makes of a colour. On a queue of its own, since the application's may be held up.
cl_uint4 texel_of(cl_command_queue like, const cl_image_format& format, const cl_float4& colour) {
  constexpr size_t origin[3] = {};
  constexpr size_t region[3] = {1, 1, 1};
  const cl_image_desc one_texel{CL_MEM_OBJECT_IMAGE2D, 1, 1};
  const std::unique_ptr<_cl_command_queue, decltype(next.clReleaseCommandQueue)> queue(
      checked(next.clCreateCommandQueue, context_of(like), device_of(like), 0u), next.clReleaseCommandQueue);
  const OwnedMemory image(checked(next.clCreateImage, context_of(like), 0u, &format, &one_texel, nullptr));
  cl_uint4 texel{};
  check(next.clEnqueueFillImage(queue.get(), image.get(), &colour, origin, region, 0, nullptr, nullptr));
  check(next.clEnqueueReadImage(queue.get(), image.get(), CL_TRUE, origin, region, 0, 0, &texel, 0, nullptr, nullptr));
  return texel;
}

cl_int CL_API_CALL fill_image(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                              const size_t* region, cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (!is_reference(queue))
    return next.clEnqueueFillImage(queue, image, colour, origin, region, wait_count, waits, event);
  return error_code_of([&] {
    require_fill_target(queue, image, false, wait_count, waits);
    require(colour && origin && region, CL_INVALID_VALUE);
    const auto whole = whole_region(image);
    for (size_t axis = 0; axis < whole.size(); ++axis) {
      require(region[axis] > 0, CL_INVALID_VALUE);
      require_within(origin[axis], region[axis], whole[axis]);
    }
    const auto format = ask<cl_image_format>(next.clGetImageInfo, image, CL_IMAGE_FORMAT);
    const cl_float4 prepared = prepared_colour(colour, format);
    if (type_of(image) != CL_MEM_OBJECT_IMAGE1D_BUFFER) {
      return check(next.clEnqueueFillImage(queue, image, &prepared, origin, region, wait_count, waits, event));
    }
    // PoCL 3.1 may crash in the fill of a 1D buffer image, so its buffer is filled instead.
    const cl_uint4 texel = texel_of(queue, format, prepared);
    const auto size = ask<size_t>(next.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
    check(next.clEnqueueFillBuffer(queue, ask<cl_mem>(next.clGetImageInfo, image, CL_IMAGE_BUFFER), &texel, size,
                                   origin[0] * size, region[0] * size, wait_count, waits, event));
    if (event) records().events.add(*event, std::make_shared<EventRecord>(EventRecord{CL_COMMAND_FILL_IMAGE}));
  });
}

}  // namespace

void install_corrections(Table& table) {
  table.clEnqueueFillBuffer = fill_buffer;
  table.clEnqueueFillImage = fill_image;
}

}  // namespace clgl::reference
