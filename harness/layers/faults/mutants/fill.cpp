// Mutants of clEnqueueFillBuffer and clEnqueueFillImage.
#include <algorithm>
#include <array>
#include <thread>
#include <utility>

#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

using Triple = std::array<size_t, 3>;

cl_command_queue queue_beside(cl_command_queue queue) {
  return next.clCreateCommandQueue(context_of(queue), device_of(queue), 0, nullptr);
}

void buffer_fill_overruns(Table& table) {
  table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                                 size_t offset, size_t size, auto... rest) {
    if (offset + size + pattern_size <= ask<size_t>(next.clGetMemObjectInfo, buffer, CL_MEM_SIZE)) size += pattern_size;
    return next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, rest...);
  };
}

void pattern_read_late(Table& table) {
  table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                                 size_t offset, size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
    if (count != 1 || !waits)
      return next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, count, waits, event);
    cl_event filled = next.clCreateUserEvent(context_of(queue), nullptr);
    std::thread([=, awaited = *waits, beside = queue_beside(queue)] {
      next.clWaitForEvents(1, &awaited);
      next.clEnqueueFillBuffer(beside, buffer, pattern, pattern_size, offset, size, 0, nullptr, nullptr);
      next.clFinish(beside);
      next.clSetUserEventStatus(filled, CL_COMPLETE);
    }).detach();
    return next.clEnqueueMarkerWithWaitList(queue, 1, &filled, event);
  };
}

void sub_buffer_fill_counts_from_parent(Table& table) {
  table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, auto... rest) {
    auto* parent = ask<cl_mem>(next.clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    return next.clEnqueueFillBuffer(queue, parent ? parent : buffer, rest...);
  };
}

// The write is done in the call, and only the event waits.
void buffer_written_early(Table& table) {
  table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                                 size_t offset, size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
    next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, 0, nullptr, nullptr);
    return next.clEnqueueMarkerWithWaitList(queue, count, waits, event);
  };
}

void image_written_early(Table& table) {
  table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                                const size_t* region, cl_uint count, const cl_event* waits, cl_event* event) {
    next.clEnqueueFillImage(queue, image, colour, origin, region, 0, nullptr, nullptr);
    return next.clEnqueueMarkerWithWaitList(queue, count, waits, event);
  };
}

template <auto entry>
void host_flag_obeyed(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_mem memory, auto... rest) {
    const auto flags = ask<cl_mem_flags>(next.clGetMemObjectInfo, memory, CL_MEM_FLAGS);
    return (flags & CL_MEM_HOST_NO_ACCESS) != 0 ? CL_INVALID_OPERATION : (next.*entry)(queue, memory, rest...);
  };
}

template <auto entry, cl_gl_object_type type>
void shared_fill_lost(Table& table) {
  table.*entry = [](cl_command_queue queue, cl_mem memory, auto... rest) {
    return gl_type_of(memory) == type ? CL_SUCCESS : (next.*entry)(queue, memory, rest...);
  };
}

void refused_fill_makes_event(Table& table) {
  table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                                 size_t offset, size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
    const cl_int status =
        next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, count, waits, event);
    if (status != CL_SUCCESS) next.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
    return status;
  };
}

template <void (*change)(cl_mem image, Triple& origin, Triple& region)>
void change_box(Table& table) {
  table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                                const size_t* region, auto... rest) {
    if (!image || !origin || !region) return next.clEnqueueFillImage(queue, image, colour, origin, region, rest...);
    Triple new_origin{origin[0], origin[1], origin[2]};
    Triple new_region{region[0], region[1], region[2]};
    change(image, new_origin, new_region);
    return next.clEnqueueFillImage(queue, image, colour, new_origin.data(), new_region.data(), rest...);
  };
}

void take_one_layer(cl_mem image, Triple& /*origin*/, Triple& region) {
  if (type_of(image) == CL_MEM_OBJECT_IMAGE2D_ARRAY) region[2] = 1;
}

void start_at_first_slice(cl_mem /*image*/, Triple& origin, Triple& region) {
  region[2] += std::exchange(origin[2], 0);
}

void clip_layers(cl_mem image, Triple& /*origin*/, Triple& region) {
  if (type_of(image) == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    region[2] = std::min(region[2], ask<size_t>(next.clGetImageInfo, image, CL_IMAGE_ARRAY_SIZE));
}

void ignore_height_of_1d_image(cl_mem image, Triple& /*origin*/, Triple& region) {
  if (type_of(image) == CL_MEM_OBJECT_IMAGE1D) region[1] = 1;
}

void signed_colour_loses_sign(Table& table) {
  table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour, auto... rest) {
    const auto format = ask<cl_image_format>(next.clGetImageInfo, image, CL_IMAGE_FORMAT);
    if (!colour || format.image_channel_data_type != CL_SIGNED_INT16)
      return next.clEnqueueFillImage(queue, image, colour, rest...);
    cl_int4 changed;
    std::memcpy(&changed, colour, sizeof changed);
    for (cl_int& channel : changed.s) channel &= 0x7fff;
    return next.clEnqueueFillImage(queue, image, &changed, rest...);
  };
}

[[maybe_unused]] const bool added = add_mutants({
    {"buffer-fill-overruns", buffer_fill_overruns},
    {"buffer-fill-reads-pattern-late", pattern_read_late},
    {"buffer-fill-obeys-host-flag", host_flag_obeyed<&Table::clEnqueueFillBuffer>},
    {"buffer-fill-counts-from-parent", sub_buffer_fill_counts_from_parent},
    {"buffer-fill-writes-early", buffer_written_early},
    {"buffer-fill-refused-with-event", refused_fill_makes_event},
    {"image-fill-takes-one-layer", change_box<take_one_layer>},
    {"image-fill-starts-at-first-slice", change_box<start_at_first_slice>},
    {"image-fill-clips-layers", change_box<clip_layers>},
    {"image-fill-ignores-unused-height", change_box<ignore_height_of_1d_image>},
    {"image-fill-loses-sign", signed_colour_loses_sign},
    {"image-fill-obeys-host-flag", host_flag_obeyed<&Table::clEnqueueFillImage>},
    {"image-fill-writes-early", image_written_early},
    {"shared-buffer-fill-lost", shared_fill_lost<&Table::clEnqueueFillBuffer, CL_GL_OBJECT_BUFFER>},
    {"shared-texture-fill-lost", shared_fill_lost<&Table::clEnqueueFillImage, CL_GL_OBJECT_TEXTURE2D>},
    {"shared-renderbuffer-fill-lost", shared_fill_lost<&Table::clEnqueueFillImage, CL_GL_OBJECT_RENDERBUFFER>},
});

}  // namespace
}  // namespace clgl::reference
