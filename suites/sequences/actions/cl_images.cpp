// OpenCL's ways to write and read a box of an acquired image. The model's texels are always R, G, B, A.

#include "sequences/engine/place.hpp"
#include "support/mapped_box.hpp"

namespace clgl::sequence {
namespace {

constexpr gl::Origin corner{};

// In the shared image's own order of channels.
cl::Memory ordinary_image_for(const Place& place) {
  const auto format = cl::image_info<cl_image_format>(place.memory, CL_IMAGE_FORMAT);
  const cl_mem_object_type type = place.plane.face->image_type;
  if (format.image_channel_order == CL_BGRA || !supports_format(*place.sharing, type, format)) throw Declined{};
  // A 3D image with one slice is new in OpenCL 1.2, and not each device takes it.
  if (type == CL_MEM_OBJECT_IMAGE3D && place.extent().depth == 1) throw Declined{};
  return make_image(*place.sharing, type, Texels(place.format(), place.extent()));
}

void write_texels(const Place& place) {
  write_by_host(*place.sharing, place.memory, place.new_texels(), place.box.origin);
}

template <cl_map_flags flags>
void write_mapped_texels(const Place& place) {
  const MappedBox mapped(place.queue, place.memory, place.texture(), place.box, flags);
  mapped.write_and_unmap(reordered_for(place.memory, place.new_texels()));
}

void copy_texels_in(const Place& place) {
  const auto source = ordinary_image_for(place);
  write_by_host(*place.sharing, source, place.new_texels());
  check(clEnqueueCopyImage(place.queue, source, place.memory, corner.data(), place.box.origin.data(),
                           place.box.region.data(), 0, nullptr, nullptr));
}

void copy_texels_from_a_buffer(const Place& place) {
  const auto source = place.sharing->make_buffer(reordered_for(place.memory, place.new_texels()).bytes());
  check(clEnqueueCopyBufferToImage(place.queue, source, place.memory, 0, place.box.origin.data(),
                                   place.box.region.data(), 0, nullptr, nullptr));
}

void fill_texels(const Place& place) {
  const cl::Colour colour = place.new_pattern().colour(0);
  check(clEnqueueFillImage(place.queue, place.memory, &colour, place.box.origin.data(), place.box.region.data(), 0,
                           nullptr, nullptr));
}

void write_texels_by_kernel(const Place& place) {
  if (place.shape.has_target(GL_TEXTURE_3D) && !place.world.session().facts().has_extension("cl_khr_3d_image_writes"))
    throw Declined{};
  write_by_kernel(*place.sharing, place.memory, place.new_texels());
}

void expect_in_opencl(const Place& place, const Bytes& read) {
  EXPECT_TEXELS(place.holding(read), reordered_for(place.memory, place.expected())) << ", in OpenCL";
}

void read_texels(const Place& place) {
  Bytes read(place.bytes());
  check(clEnqueueReadImage(place.queue, place.memory, CL_TRUE, place.box.origin.data(), place.box.region.data(), 0, 0,
                           read.data(), 0, nullptr, nullptr));
  expect_in_opencl(place, read);
}

void read_a_mapped_row(const Place& whole) {
  const MappedBox mapped(whole.queue, whole.memory, whole.texture(), whole.box, CL_MAP_READ);
  Place row = whole;
  row.box.region = {whole.box.region[0], 1, 1};
  expect_in_opencl(row, mapped.first_row());
  mapped.unmap();
}

void copy_texels_out(const Place& place) {
  const auto copy = ordinary_image_for(place);
  check(clEnqueueCopyImage(place.queue, place.memory, copy, place.box.origin.data(), corner.data(),
                           place.box.region.data(), 0, nullptr, nullptr));
  EXPECT_TEXELS(read_by_host(*place.sharing, copy, place.format()), place.expected()) << ", in OpenCL";
}

void copy_texels_to_a_buffer(const Place& place) {
  const auto copy = place.sharing->make_buffer(place.bytes());
  check(clEnqueueCopyImageToBuffer(place.queue, place.memory, copy, place.box.origin.data(), place.box.region.data(), 0,
                                   0, nullptr, nullptr));
  expect_in_opencl(place, place.sharing->read(copy));
}

void read_texels_by_kernel(const Place& place) {
  EXPECT_TEXELS(read_by_kernel(*place.sharing, place.memory, place.format()), place.expected()) << ", in a kernel";
}

// Writing a colour to an sRGB image is an extension.
bool is_linear(const Shape& shape) { return shape.format->encoding != Encoding::srgb; }

}  // namespace

Actions cl_image_actions() {
  constexpr Verb write = Verb::cl_write_image;
  constexpr Verb read = Verb::cl_read_image;
  return {
      cl_use(write, "", write_texels),
      cl_use(write, "map", write_mapped_texels<CL_MAP_WRITE>).using_feature(Feature::map_image),
      cl_use(write, "map_invalidating", write_mapped_texels<CL_MAP_WRITE_INVALIDATE_REGION>)
          .using_feature(Feature::map_image),
      cl_use(write, "copy", copy_texels_in).marked({Mark::copy}),
      cl_use(write, "from_buffer", copy_texels_from_a_buffer).marked({Mark::copy, Mark::via_buffer}),
      cl_use(write, "fill", fill_texels)
          .where(shape_is(is_linear))
          .using_feature(Feature::fill_image)
          .checking("FILL-19"),
      cl_use(write, "kernel", write_texels_by_kernel).where(shape_is(is_linear)).marked({Mark::whole, Mark::kernel}),
      cl_use(read, "", read_texels),
      cl_use(read, "map", read_a_mapped_row).using_feature(Feature::map_image),
      cl_use(read, "copy", copy_texels_out).marked({Mark::copy}),
      cl_use(read, "to_buffer", copy_texels_to_a_buffer).marked({Mark::copy, Mark::via_buffer}),
      cl_use(read, "kernel", read_texels_by_kernel).marked({Mark::whole, Mark::kernel}),
  };
}

}  // namespace clgl::sequence
