#include "cl/fill.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "cl/devices.hpp"
#include "cl/fill_stock.hpp"
#include "cl/info.hpp"
#include "embedded/fill.cl.hpp"
#include "embedded/fill_image.cl.hpp"

namespace clgl::cl {
namespace {

constexpr std::size_t longest_pattern = 128;
// How kernels/fill.cl divides the work.
constexpr std::size_t block_items = 256;
constexpr std::size_t block_bytes = block_items * 8 * sizeof(cl_uint4);
// The most that a fill allocates on the side. It is a multiple of each pattern size.
constexpr std::size_t scratch_bytes = std::size_t{16} << 20;
constexpr std::size_t scratch_side = 512;

// Runs the native call if the queue should have it. Nothing means that the kernel must do the work.
template <class NativeCall>
std::optional<Event> try_native(cl_command_queue queue, NativeCall call) {
  if (preferred_fill_path(queue) != FillPath::native) return std::nullopt;
  Event done;
  const cl_int status = call(done.receive());
  if (status == CL_INVALID_OPERATION) return std::nullopt;
  check(status);
  return done;
}

void require_valid(bool valid, const char* explanation) {
  if (!valid) throw Error("the fill kernel", CL_INVALID_VALUE, explanation);
}

const char* image_kernel_name(cl_channel_type type) {
  switch (type) {
    case CL_SIGNED_INT8:
    case CL_SIGNED_INT16:
    case CL_SIGNED_INT32: return "fill_image_int";
    case CL_UNSIGNED_INT8:
    case CL_UNSIGNED_INT16:
    case CL_UNSIGNED_INT32: return "fill_image_uint";
    default: return "fill_image_float";
  }
}

// Drivers that go wrong in filling a 1D buffer image go wrong in copying to it too, so its buffer is written instead.
cl_int copy_tile(cl_command_queue queue, cl_mem from, cl_mem image, const Box& tile, cl_event after, cl_event* done) {
  const bool on_a_buffer = info<cl_mem_object_type>(image, CL_MEM_TYPE) == CL_MEM_OBJECT_IMAGE1D_BUFFER;
  if (cl_mem buffer = on_a_buffer ? image_info<cl_mem>(image, CL_IMAGE_BUFFER) : nullptr) {
    const std::size_t offset = tile.origin[0] * image_info<std::size_t>(image, CL_IMAGE_ELEMENT_SIZE);
    return clEnqueueCopyImageToBuffer(queue, from, buffer, Box{}.origin.data(), tile.region.data(), offset, 1, &after,
                                      done);
  }
  return clEnqueueCopyImage(queue, from, image, Box{}.origin.data(), tile.origin.data(), tile.region.data(), 1, &after,
                            done);
}

Event run_buffer_kernel(FillStock& stock, cl_command_queue queue, cl_mem buffer, std::span<const std::byte> pattern,
                        std::size_t offset, std::size_t size, WaitList after) {
  alignas(cl_ulong16) std::array<std::byte, longest_pattern> repeated{};
  for (std::size_t i = 0; i < repeated.size(); ++i) repeated[i] = pattern[i % pattern.size()];
  cl_kernel kernel = stock.kernel(embedded::fill_cl, "fill_buffer");
  set_arguments(kernel, buffer, repeated, cl_ulong{offset}, cl_ulong{offset + size});
  Event done = launch(queue, kernel, (size / block_bytes + 1) * block_items, after);
  // In some drivers a kernel keeps its arguments alive, and this one is the application's.
  set_argument(kernel, 0, cl_mem{});
  return done;
}

}  // namespace

Filler::Filler(cl_context context) : stock_(take_stock_for(context)) {}

Filler::~Filler() { give_up_stock(std::move(stock_)); }

void Filler::release_finished() { release_idle_stocks(); }

FillPath preferred_fill_path(cl_command_queue queue) {
  return version_of(queue) >= ApiVersion{1, 2} && clEnqueueFillBuffer.is_exported() ? FillPath::native
                                                                                    : FillPath::kernel;
}

Filled Filler::fill(cl_command_queue queue, cl_mem buffer, std::span<const std::byte> pattern, std::size_t offset,
                    std::size_t size, WaitList after) {
  auto filled = try_native(queue, [&](cl_event* done) {
    return clEnqueueFillBuffer(queue, buffer, pattern.data(), pattern.size(), offset, size,
                               static_cast<cl_uint>(after.size()), list_or_null(after), done);
  });
  return filled ? Filled{FillPath::native, stock_->noted(std::move(*filled))}
                : Filled{FillPath::kernel, fill_with_kernel(queue, buffer, pattern, offset, size, after)};
}

Filled Filler::fill(cl_command_queue queue, cl_mem image, const Colour& colour, const Box& box, WaitList after) {
  auto filled = try_native(queue, [&](cl_event* done) {
    return clEnqueueFillImage(queue, image, &colour, box.origin.data(), box.region.data(),
                              static_cast<cl_uint>(after.size()), list_or_null(after), done);
  });
  return filled ? Filled{FillPath::native, stock_->noted(std::move(*filled))}
                : Filled{FillPath::kernel, fill_with_kernel(queue, image, colour, box, after)};
}

Event Filler::fill_with_kernel(cl_command_queue queue, cl_mem buffer, std::span<const std::byte> pattern,
                               std::size_t offset, std::size_t size, WaitList after) {
  require_valid(std::has_single_bit(pattern.size()) && pattern.size() <= longest_pattern,
                "The pattern's size is not 1, 2, 4 ... 128.");
  require_valid(offset % pattern.size() == 0 && size % pattern.size() == 0,
                "The pattern's size does not divide the offset and the size.");
  const auto capacity = info<std::size_t>(buffer, CL_MEM_SIZE);
  require_valid(offset <= capacity && size <= capacity - offset, "The range runs past the end of the buffer.");

  // A kernel may not write a read-only buffer, and the host's own memory may be too ill-aligned for its wide stores.
  const bool kernel_can_write =
      (info<cl_mem_flags>(buffer, CL_MEM_FLAGS) & (CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR)) == 0;
  const auto lock = stock_->lock();
  if (kernel_can_write || size == 0)
    return stock_->noted(run_buffer_kernel(*stock_, queue, buffer, pattern, offset, size, after));

  const std::size_t step = std::min(size, scratch_bytes);
  auto& scratch = stock_->buffer(queue, std::bit_ceil(step));
  scratch.last_use = run_buffer_kernel(*stock_, queue, scratch.memory, pattern, 0, step, after);
  for (std::size_t at = 0; at < size; at += step) {
    Event copied;
    check(clEnqueueCopyBuffer(queue, scratch.memory, buffer, 0, offset + at, std::min(step, size - at), 1,
                              scratch.last_use.address(), copied.receive()));
    scratch.last_use = std::move(copied);
  }
  return stock_->noted(scratch.last_use);
}

// The kernel fills a small 2D image, which is copied over the box: that serves each image type and access flag, where
// OpenCL 1.1 lets a kernel write only to a writable 2D image.
Event Filler::fill_with_kernel(cl_command_queue queue, cl_mem image, const Colour& colour, const Box& box,
                               WaitList after) {
  const auto& [origin, region] = box;
  require_valid(region[0] > 0 && region[1] > 0 && region[2] > 0, "The region is empty.");
  const auto format = image_info<cl_image_format>(image, CL_IMAGE_FORMAT);
  const bool rows_are_layers = info<cl_mem_object_type>(image, CL_MEM_TYPE) == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  const std::size_t width = std::bit_ceil(std::min(region[0], scratch_side));
  const std::size_t height = rows_are_layers ? 1 : std::bit_ceil(std::min(region[1], scratch_side));
  const auto lock = stock_->lock();
  cl_kernel kernel = stock_->kernel(embedded::fill_image_cl, image_kernel_name(format.image_channel_data_type));
  auto& scratch = stock_->image(queue, format, width, height);
  set_arguments(kernel, scratch.memory, colour);

  scratch.last_use = launch(queue, kernel, width * height, after);
  for (std::size_t z = 0; z < region[2]; ++z) {
    for (std::size_t y = 0; y < region[1]; y += height) {
      for (std::size_t x = 0; x < region[0]; x += width) {
        const Box tile{{origin[0] + x, origin[1] + y, origin[2] + z},
                       {std::min(width, region[0] - x), std::min(height, region[1] - y), 1}};
        Event copied;
        check(copy_tile(queue, scratch.memory, image, tile, scratch.last_use, copied.receive()));
        scratch.last_use = std::move(copied);
      }
    }
  }
  return stock_->noted(scratch.last_use);
}

}  // namespace clgl::cl
