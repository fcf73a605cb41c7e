// Argument checks that base drivers leave out. A test that fails without a planted fault could catch none.
#include <bit>

#include "reference/driver/driver.hpp"
#include "reference/layer/host_access.hpp"
#include "reference/layer/queries.hpp"
#include "reference/layer/refusal.hpp"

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
  return status_of([&] {
    if (is_reference(queue)) {
      require_fill_target(queue, buffer, true, wait_count, waits);
      require(pattern && std::has_single_bit(pattern_size) && pattern_size <= largest_pattern, CL_INVALID_VALUE);
      require(offset % pattern_size == 0 && size % pattern_size == 0, CL_INVALID_VALUE);
      require_within(offset, size, ask<size_t>(next.clGetMemObjectInfo, buffer, CL_MEM_SIZE));
    }
    check(next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, wait_count, waits, event));
  });
}

cl_int CL_API_CALL fill_image(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                              const size_t* region, cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return status_of([&] {
    if (is_reference(queue)) {
      require_fill_target(queue, image, false, wait_count, waits);
      require(colour && origin && region, CL_INVALID_VALUE);
      const auto whole = whole_region(image);
      for (size_t axis = 0; axis < whole.size(); ++axis) {
        require(region[axis] > 0, CL_INVALID_VALUE);
        require_within(origin[axis], region[axis], whole[axis]);
      }
    }
    check(next.clEnqueueFillImage(queue, image, colour, origin, region, wait_count, waits, event));
  });
}

}  // namespace

void install_corrections(Table& table) {
  table.clEnqueueFillBuffer = fill_buffer;
  table.clEnqueueFillImage = fill_image;
}

}  // namespace clgl::reference
