// OpenCL's ways to write and read a part of an acquired buffer.

#include <bit>

#include "sequences/engine/place.hpp"

namespace clgl::sequence {
namespace {

std::byte* map_part(const Place& place, cl_map_flags flags) {
  void* mapped = clEnqueueMapBuffer(place.queue, place.memory, CL_TRUE, flags, place.offset(), place.bytes(), 0,
                                    nullptr, nullptr, errcode());
  check(cl::last_errcode());
  return static_cast<std::byte*>(mapped);
}

void unmap_part(const Place& place, std::byte* mapped) {
  check(clEnqueueUnmapMemObject(place.queue, place.memory, mapped, 0, nullptr, nullptr));
}

cl::Memory sub_buffer_of(const Place& place) {
  if (place.offset() * 8 % info<cl_uint>(place.sharing->device(), CL_DEVICE_MEM_BASE_ADDR_ALIGN) != 0) throw Declined{};
  const cl_buffer_region region{place.offset(), place.bytes()};
  return created(clCreateSubBuffer(place.memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, errcode()));
}

void write_bytes(const Place& place) {
  check(clEnqueueWriteBuffer(place.queue, place.memory, CL_TRUE, place.offset(), place.bytes(),
                             place.new_texels().bytes().data(), 0, nullptr, nullptr));
}

void write_bytes_later(const Place& place) {
  const Texels& lasting = place.world.keep(std::make_shared<Texels>(place.new_texels()));
  check(clEnqueueWriteBuffer(place.queue, place.memory, CL_FALSE, place.offset(), place.bytes(), lasting.bytes().data(),
                             0, nullptr, nullptr));
}

template <cl_map_flags flags>
void write_mapped_bytes(const Place& place) {
  std::byte* mapped = map_part(place, flags);
  std::ranges::copy(place.new_texels().bytes(), mapped);
  unmap_part(place, mapped);
}

void copy_bytes_in(const Place& place) {
  check(clEnqueueCopyBuffer(place.queue, place.sharing->make_buffer(place.new_texels().bytes()), place.memory, 0,
                            place.offset(), place.bytes(), 0, nullptr, nullptr));
}

// With the longest pattern that the range allows.
void fill_bytes(const Place& place) {
  const std::size_t length = std::size_t{1} << std::countr_zero(place.offset() | place.bytes() | 128U);
  check(clEnqueueFillBuffer(place.queue, place.memory, place.new_pattern(length).bytes().data(), length, place.offset(),
                            place.bytes(), 0, nullptr, nullptr));
}

void write_bytes_by_kernel(const Place& place) {
  place.sharing->write_by_kernel(place.memory, place.new_texels().bytes(), place.queue);
}

void add_to_bytes(const Place& place, cl_mem buffer) {
  place.sharing->add_by_kernel(buffer, 1, place.queue);
  place.expect_from_now_on(place.holding(plus(place.expected().bytes(), 1)));
}

void read_bytes(const Place& place) {
  Bytes read(place.bytes());
  check(clEnqueueReadBuffer(place.queue, place.memory, CL_TRUE, place.offset(), read.size(), read.data(), 0, nullptr,
                            nullptr));
  EXPECT_BYTES(read, place.expected().bytes()) << ", in OpenCL";
}

void read_mapped_bytes(const Place& place) {
  std::byte* mapped = map_part(place, CL_MAP_READ);
  EXPECT_BYTES(Bytes(mapped, mapped + place.bytes()), place.expected().bytes()) << ", in OpenCL";
  unmap_part(place, mapped);
}

void copy_bytes_out(const Place& place) {
  const auto copy = place.sharing->make_buffer(place.bytes());
  check(clEnqueueCopyBuffer(place.queue, place.memory, copy, place.offset(), 0, place.bytes(), 0, nullptr, nullptr));
  EXPECT_BYTES(place.sharing->read(copy, place.queue), place.expected().bytes()) << ", in OpenCL";
}

void read_bytes_by_kernel(const Place& place, cl_mem buffer) {
  EXPECT_BYTES(place.sharing->read_by_kernel(buffer, place.queue), place.expected().bytes()) << ", in a kernel";
}

void read_bytes_as_image(const Place& place) {
  const Format& format = format_named("rgba8ui");
  const cl_image_format cl_format = format.cl_format();
  cl_image_desc description{CL_MEM_OBJECT_IMAGE1D_BUFFER, place.bytes() / format.texel_bytes()};
  description.buffer = place.memory;
  const auto image =
      created(clCreateImage(place.sharing->context(), CL_MEM_READ_ONLY, &cl_format, &description, nullptr, errcode()));
  Texels expected(format, {description.image_width});
  expected.bytes() = place.expected().bytes();
  EXPECT_TEXELS(read_by_kernel(*place.sharing, image, format), expected) << ", in a kernel";
}

bool kernel_reads_and_writes(const State& state, const Step& step) {
  return state.object_of(step).views.at(step.view).access == Access::read_write;
}

// Any device has 1D buffer images of this many texels. The fixture reads images on the first queue.
bool may_back_an_image(const State& state, const Step& step) {
  const std::size_t size = state.shape_of(step).base.width;
  return size % 4 == 0 && size / 4 <= 2048 && step.queue == Queue::first;
}

}  // namespace

Actions cl_buffer_actions() {
  constexpr Verb write = Verb::cl_write_buffer;
  constexpr Verb read = Verb::cl_read_buffer;
  return {
      cl_use(write, "", write_bytes),
      cl_use(write, "not_blocking", write_bytes_later),
      cl_use(write, "map", write_mapped_bytes<CL_MAP_WRITE>),
      cl_use(write, "map_invalidating", write_mapped_bytes<CL_MAP_WRITE_INVALIDATE_REGION>),
      cl_use(write, "copy", copy_bytes_in),
      cl_use(write, "fill", fill_bytes).checking("FILL-01"),
      cl_use(write, "kernel", write_bytes_by_kernel).marked({Mark::whole, Mark::kernel}),
      cl_use(write, "add", [](const Place& place) { add_to_bytes(place, place.memory); })
          .where(kernel_reads_and_writes)
          .marked({Mark::whole, Mark::kernel}),
      cl_use(write, "sub_buffer", [](const Place& place) { add_to_bytes(place, sub_buffer_of(place)); })
          .where(kernel_reads_and_writes)
          .marked({Mark::kernel})
          .using_feature(Feature::sub_buffer)
          .checking("BUF-11"),
      cl_use(read, "", read_bytes),
      cl_use(read, "map", read_mapped_bytes),
      cl_use(read, "copy", copy_bytes_out),
      cl_use(read, "kernel", [](const Place& place) { read_bytes_by_kernel(place, place.memory); })
          .marked({Mark::whole, Mark::kernel}),
      cl_use(read, "sub_buffer", [](const Place& place) { read_bytes_by_kernel(place, sub_buffer_of(place)); })
          .marked({Mark::kernel})
          .using_feature(Feature::sub_buffer)
          .checking("BUF-11"),
      cl_use(read, "image", read_bytes_as_image)
          .where(may_back_an_image)
          .needing(need::images())
          .marked({Mark::whole, Mark::kernel})
          .using_feature(Feature::image_from_buffer)
          .checking("BUF-12"),
  };
}

}  // namespace clgl::sequence
