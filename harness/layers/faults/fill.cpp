#include <algorithm>
#include <cstdlib>

#include "faults/fault.hpp"

namespace clgl::reference {
namespace {

struct Fill {
  size_t pattern_size;
  size_t offset;
  size_t size;
  cl_uint wait_count;
  const cl_event* waits;
};

// `change(fill)` alters the arguments, or throws a Refusal.
template <class Change>
void change_fill(Table& table, Change /*change*/) {
  table.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                                 size_t offset, size_t size, cl_uint wait_count, const cl_event* waits,
                                 cl_event* event) {
    return error_code_of([&] {
      Fill fill{pattern_size, offset, size, wait_count, waits};
      Change{}(fill);
      check(next.clEnqueueFillBuffer(queue, buffer, pattern, fill.pattern_size, fill.offset, fill.size, fill.wait_count,
                                     fill.waits, event));
    });
  };
}

void fill_refused(Table& table) {
  change_fill(table, [](Fill&) { throw Refusal{CL_INVALID_OPERATION}; });
}

void exit_in_fill(Table& table) {
  change_fill(table, [](Fill&) { std::exit(0); });
}

void fill_ignores_offset(Table& table) {
  change_fill(table, [](Fill& fill) { fill.offset = 0; });
}

void fill_halves_long_pattern(Table& table) {
  change_fill(table, [](Fill& fill) {
    if (fill.pattern_size == 128) fill.pattern_size = 64;
  });
}

void fill_ignores_wait_list(Table& table) {
  change_fill(table, [](Fill& fill) { fill = {fill.pattern_size, fill.offset, fill.size, 0, nullptr}; });
}

void fill_accepts_ragged_size(Table& table) {
  change_fill(table, [](Fill& fill) { fill.size -= fill.size % std::max<size_t>(fill.pattern_size, 1); });
}

void fill_fails_at_2_gib(Table& table) {
  change_fill(table, [](Fill& fill) { require(fill.size <= INT32_MAX, CL_INVALID_VALUE); });
}

void fill_image_swaps_channels(Table& table) {
  table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour, auto... rest) {
    const auto format = image ? ask<cl_image_format>(next.clGetImageInfo, image, CL_IMAGE_FORMAT) : cl_image_format{};
    if (!colour || format.image_channel_order != CL_RGBA) return next.clEnqueueFillImage(queue, image, colour, rest...);
    cl_uint4 swapped;
    std::memcpy(&swapped, colour, sizeof swapped);
    std::swap(swapped.s[0], swapped.s[2]);
    return next.clEnqueueFillImage(queue, image, &swapped, rest...);
  };
}

void fill_image_clips_region(Table& table) {
  table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                                const size_t* region, auto... rest) {
    if (!image || !region) return next.clEnqueueFillImage(queue, image, colour, origin, region, rest...);
    const size_t clipped[] = {std::min(region[0], ask<size_t>(next.clGetImageInfo, image, CL_IMAGE_WIDTH)), region[1],
                              region[2]};
    return next.clEnqueueFillImage(queue, image, colour, origin, clipped, rest...);
  };
}

void old_language_refused(Table& table) {
  table.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                            auto... rest) {
    if (options && std::strstr(options, "-cl-std=CL1.1")) return CL_INVALID_BUILD_OPTIONS;
    return next.clBuildProgram(program, count, devices, options, rest...);
  };
}

}  // namespace

Faults fill_faults() {
  return {
      {"fill-refused", fill_refused},
      {"exit-in-fill", exit_in_fill},
      {"fill-ignores-offset", fill_ignores_offset},
      {"fill-halves-long-pattern", fill_halves_long_pattern},
      {"fill-ignores-wait-list", fill_ignores_wait_list},
      {"fill-accepts-ragged-size", fill_accepts_ragged_size},
      {"fill-fails-at-2-gib", fill_fails_at_2_gib},
      {"fill-image-swaps-channels", fill_image_swaps_channels},
      {"fill-image-clips-region", fill_image_clips_region},
      {"old-language-refused", old_language_refused},
  };
}

}  // namespace clgl::reference
