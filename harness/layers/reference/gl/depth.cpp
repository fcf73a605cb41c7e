#include "reference/gl/depth.hpp"

#include <CL/cl_gl.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace clgl::reference {
namespace {

// With a stencil, depth is kept as a float so that samplers can filter it. Each 24-bit value survives that.
constexpr DepthFormat depth_table[] = {
    {GL_DEPTH_COMPONENT16,
     {{CL_DEPTH, CL_UNORM_INT16}, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2},
     {{CL_R, CL_UNORM_INT16}, GL_RED, GL_UNSIGNED_SHORT, 2}},
    {GL_DEPTH_COMPONENT32F,
     {{CL_DEPTH, CL_FLOAT}, GL_DEPTH_COMPONENT, GL_FLOAT, 4},
     {{CL_R, CL_FLOAT}, GL_RED, GL_FLOAT, 4}},
    {GL_DEPTH24_STENCIL8,
     {{CL_DEPTH_STENCIL, CL_UNORM_INT24}, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4},
     {{CL_A, CL_FLOAT}, GL_RED, GL_FLOAT, 4}},
    {GL_DEPTH32F_STENCIL8,
     {{CL_DEPTH_STENCIL, CL_FLOAT}, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8},
     {{CL_RGBA, CL_FLOAT}, GL_RGBA, GL_FLOAT, 16}},
};

constexpr double greatest_24_bits = 0xffffff;
constexpr int stencil_bits = 8;
constexpr std::uint32_t stencil_mask = 0xff;

template <class Value>
Value load(const std::byte* from) {
  Value value{};
  std::memcpy(&value, from, sizeof value);
  return value;
}

void store(std::byte* to, auto value) { std::memcpy(to, &value, sizeof value); }

void for_each_texel(const Mapping& from, const Mapping& to, auto visit) {
  for (size_t z = 0; z < from.extent.depth; ++z) {
    for (size_t y = 0; y < from.extent.height; ++y) {
      for (size_t x = 0; x < from.extent.width; ++x) {
        visit(&from.row(y, z)[x * from.texel_size], &to.row(y, z)[x * to.texel_size]);
      }
    }
  }
}

}  // namespace

std::span<const DepthFormat> depth_formats() { return depth_table; }

const DepthFormat* depth_format(GLenum internal_format) {
  const auto* found = std::ranges::find(depth_table, internal_format, &DepthFormat::internal_format);
  return found == std::end(depth_table) ? nullptr : found;
}

void unpack_depths(const DepthFormat& format, const Mapping& packed, const Mapping& kept) {
  for_each_texel(packed, kept, [&](const std::byte* from, std::byte* to) {
    if (format.packed.type != GL_UNSIGNED_INT_24_8) return store(to, cl_float4{{load<float>(from)}});
    store(to, static_cast<float>((load<std::uint32_t>(from) >> stencil_bits) / greatest_24_bits));
  });
}

void pack_depths(const DepthFormat& format, const Mapping& kept, const Mapping& packed) {
  for_each_texel(kept, packed, [&](const std::byte* from, std::byte* to) {
    const auto depth = load<float>(from);
    if (format.packed.type != GL_UNSIGNED_INT_24_8) return store(to, depth);
    const double saturated = depth > 0 ? std::min(depth, 1.0f) : 0;  // NaN too becomes 0.
    const auto steps = static_cast<std::uint32_t>(std::lround(saturated * greatest_24_bits));
    store(to, steps << stencil_bits | (load<std::uint32_t>(to) & stencil_mask));
  });
}

}  // namespace clgl::reference
