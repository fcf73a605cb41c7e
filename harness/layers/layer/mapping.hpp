#pragma once

#include <cstddef>
#include <span>

namespace clgl::reference {

// Layers count as depth, also in a 1D array. A buffer is one row of one-byte texels.
struct Extent {
  std::size_t width = 1;
  std::size_t height = 1;
  std::size_t depth = 1;

  friend bool operator==(const Extent&, const Extent&) = default;
};

// The whole of a memory object in host memory.
struct Mapping {
  std::byte* data = nullptr;
  Extent extent;
  std::size_t texel_size = 1;
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;

  std::span<std::byte> row(std::size_t y, std::size_t z) const {
    return {data + z * slice_pitch + y * row_pitch, extent.width * texel_size};
  }

  void for_each_row(auto visit) const {
    for (std::size_t z = 0; z < extent.depth; ++z) {
      for (std::size_t y = 0; y < extent.height; ++y) visit(row(y, z));
    }
  }
};

}  // namespace clgl::reference
