#include "support/mapped_box.hpp"

#include <algorithm>

#include "notes/notes.hpp"

namespace clgl {
namespace {

void require_room(std::string_view pitch_name, std::size_t pitch, std::size_t needed) {
  if (notes::in_c(pitch >= needed, fmt::format("$image_{}_pitch >= {}", pitch_name, needed))) return;
  throw std::runtime_error(
      fmt::format("clEnqueueMapImage gave too small a {} pitch: {}, for {} bytes", pitch_name, pitch, needed));
}

}  // namespace

MappedBox::MappedBox(cl_command_queue queue, cl_mem image, const gl::Texture& texture, const cl::Box& box,
                     cl_map_flags flags)
    : queue_(queue), image_(image), row_bytes_(box.region[0] * texture.format().texel_bytes()) {
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
  data_ = static_cast<std::byte*>(clEnqueueMapImage(queue, image, CL_TRUE, flags, box.origin.data(), box.region.data(),
                                                    &row_pitch, &slice_pitch, 0, nullptr, nullptr, errcode()));
  check(cl::last_errcode());
  // The second axis of a 1D array counts its layers.
  const bool is_1d_array = texture.target().image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  y_step_ = is_1d_array ? slice_pitch : row_pitch;
  z_step_ = slice_pitch;
  // The one row of an image over a buffer is that buffer, whatever pitch a driver gives it.
  if (texture.target().is_buffer()) return;
  require_room(is_1d_array ? "slice" : "row", y_step_, row_bytes_);
  if (texture.target().axes() == 3) require_room("slice", z_step_, box.region[1] * y_step_);
}

void MappedBox::write_and_unmap(const Texels& texels) const {
  for (std::size_t z = 0; z < texels.extent().depth; ++z) {
    for (std::size_t y = 0; y < texels.extent().height; ++y) {
      std::copy_n(&texels.bytes()[texels.index(0, y, z) * texels.format().texel_bytes()], row_bytes_,
                  data_ + z * z_step_ + y * y_step_);
    }
  }
  unmap();
}

void MappedBox::unmap() const { check(clEnqueueUnmapMemObject(queue_, image_, data_, 0, nullptr, nullptr)); }

}  // namespace clgl
