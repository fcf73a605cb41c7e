#pragma once

#include "fixture/test.hpp"

namespace clgl {

// A box of a texture's image, in host memory. Throws if the map's pitches leave too little room for the box, and then
// leaves it mapped, since the driver would copy it back with those pitches.
class MappedBox {
 public:
  MappedBox(cl_command_queue queue, cl_mem image, const gl::Texture& texture, const cl::Box& box, cl_map_flags flags);

  Bytes first_row() const { return {data_, data_ + row_bytes_}; }
  void unmap() const;
  void write_and_unmap(const Texels& texels) const;

 private:
  cl_command_queue queue_;
  cl_mem image_;
  std::size_t row_bytes_;
  std::byte* data_ = nullptr;
  std::size_t y_step_ = 0;
  std::size_t z_step_ = 0;
};

}  // namespace clgl
