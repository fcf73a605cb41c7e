// The host's commands on a stand-in: the base would allow what the specification forbids of the image that it stands
// for.
#include <cstring>

#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/stand_ins.hpp"

namespace clgl::reference {
namespace {

// The entries as they were before this file's.
Table unguarded;

bool is_closed_to_host(const auto& /*other_argument*/) { return false; }
bool is_closed_to_host(cl_mem memory) {
  const auto image = stand_ins().find(memory);
  return image && image->is_for_kernels_only();
}

template <auto entry>
constexpr auto unless_closed = [](auto... arguments) -> cl_int {
  return (is_closed_to_host(arguments) || ...) ? CL_INVALID_OPERATION : (unguarded.*entry)(arguments...);
};

void* CL_API_CALL map_unless_closed(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                                    const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                                    cl_uint wait_count, const cl_event* waits, cl_event* event, cl_int* error) {
  if (is_closed_to_host(image)) return failure(CL_INVALID_OPERATION, error);
  return unguarded.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch, slice_pitch, wait_count,
                                     waits, event, error);
}

cl_int CL_API_CALL copy_unless_closed(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                                      const size_t* to_origin, const size_t* region, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event) {
  if (is_closed_to_host(from) || is_closed_to_host(to)) return CL_INVALID_OPERATION;
  // To the base, CL_DEPTH and CL_R are the same.
  const auto is_image = [](cl_mem memory) { return memory && type_of(memory) != CL_MEM_OBJECT_BUFFER; };
  if (!stand_ins().find(from) != !stand_ins().find(to) && is_image(from) && is_image(to)) {
    return CL_IMAGE_FORMAT_MISMATCH;
  }
  return unguarded.clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, wait_count, waits, event);
}

cl_int CL_API_CALL fill_unless_closed(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                                      const size_t* region, cl_uint wait_count, const cl_event* waits,
                                      cl_event* event) {
  if (is_closed_to_host(image)) return CL_INVALID_OPERATION;
  // A depth is one float, where the base reads four.
  cl_float4 widened{};
  if (colour && stand_ins().find(image)) colour = std::memcpy(&widened, colour, sizeof(float));
  return unguarded.clEnqueueFillImage(queue, image, colour, origin, region, wait_count, waits, event);
}

}  // namespace

void install_stand_in_commands(Table& table) {
  unguarded = table;
  table.clEnqueueReadImage = unless_closed<&Table::clEnqueueReadImage>;
  table.clEnqueueWriteImage = unless_closed<&Table::clEnqueueWriteImage>;
  table.clEnqueueCopyImageToBuffer = unless_closed<&Table::clEnqueueCopyImageToBuffer>;
  table.clEnqueueCopyBufferToImage = unless_closed<&Table::clEnqueueCopyBufferToImage>;
  table.clEnqueueMapImage = map_unless_closed;
  table.clEnqueueCopyImage = copy_unless_closed;
  table.clEnqueueFillImage = fill_unless_closed;
}

}  // namespace clgl::reference
