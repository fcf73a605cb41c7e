#pragma once

#include <array>
#include <cstdint>

#include "cl/fill.hpp"
#include "gl/buffer.hpp"
#include "gl/formats.hpp"

namespace clgl {

// The layers of a 1D array are its height, and those of a 2D array its depth.
struct Extent {
  std::size_t width = 1;
  std::size_t height = 1;
  std::size_t depth = 1;

  std::size_t count() const { return width * height * depth; }
  cl::Box box() const { return {.region = {width, height, depth}}; }
  bool operator==(const Extent&) const = default;
};

// An image on the host, tightly packed in its format's own layout.
class Texels {
 public:
  // All zero.
  Texels(const Format& format, Extent extent)
      : format_(&format), extent_(extent), bytes_(extent.count() * format.texel_bytes()) {}

  const Format& format() const { return *format_; }
  Extent extent() const { return extent_; }
  Bytes& bytes() { return bytes_; }
  const Bytes& bytes() const { return bytes_; }

  std::size_t index(std::size_t x, std::size_t y, std::size_t z = 0) const {
    return (z * extent_.height + y) * extent_.width + x;
  }

  // A channel as it is stored.
  std::uint32_t bits(std::size_t texel, int channel) const;
  void set_bits(std::size_t texel, int channel, std::uint32_t bits);

  // A channel as a kernel sees it. One that the format lacks is 0, or 1 for alpha.
  double value(std::size_t texel, int channel) const;
  // Stores the nearest value that the format has.
  void set_value(std::size_t texel, int channel, double value);
  cl::Colour colour(std::size_t texel) const;

  Texels part(const cl::Box& box) const;
  void paste(const Texels& source, const std::array<std::size_t, 3>& origin);
  // Between RGBA and BGRA.
  Texels with_red_and_blue_swapped() const;

 private:
  const Format* format_;
  Extent extent_;
  Bytes bytes_;
};

}  // namespace clgl
