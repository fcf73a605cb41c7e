#include "layer/gl_formats.hpp"

#include <array>

namespace clgl::reference {
namespace {

struct Channels {
  cl_channel_order order;
  GLenum layout;
  GLenum integer_layout;
  std::size_t count;
};

constexpr std::array<Channels, 3> channel_sets = {
    {{CL_R, GL_RED, GL_RED_INTEGER, 1}, {CL_RG, GL_RG, GL_RG_INTEGER, 2}, {CL_RGBA, GL_RGBA, GL_RGBA_INTEGER, 4}}};

struct Encoding {
  std::array<GLenum, 3> internal_formats;  // One for each of `channel_sets`.
  cl_channel_type cl_type;
  GLenum gl_type;
  unsigned size;
  bool integer = false;
};

constexpr Encoding encodings[] = {
    {{GL_R8, GL_RG8, GL_RGBA8}, CL_UNORM_INT8, GL_UNSIGNED_BYTE, 1},
    {{GL_R16, GL_RG16, GL_RGBA16}, CL_UNORM_INT16, GL_UNSIGNED_SHORT, 2},
    {{GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM}, CL_SNORM_INT8, GL_BYTE, 1},
    {{GL_R16_SNORM, GL_RG16_SNORM, GL_RGBA16_SNORM}, CL_SNORM_INT16, GL_SHORT, 2},
    {{GL_R16F, GL_RG16F, GL_RGBA16F}, CL_HALF_FLOAT, GL_HALF_FLOAT, 2},
    {{GL_R32F, GL_RG32F, GL_RGBA32F}, CL_FLOAT, GL_FLOAT, 4},
    {{GL_R8I, GL_RG8I, GL_RGBA8I}, CL_SIGNED_INT8, GL_BYTE, 1, true},
    {{GL_R16I, GL_RG16I, GL_RGBA16I}, CL_SIGNED_INT16, GL_SHORT, 2, true},
    {{GL_R32I, GL_RG32I, GL_RGBA32I}, CL_SIGNED_INT32, GL_INT, 4, true},
    {{GL_R8UI, GL_RG8UI, GL_RGBA8UI}, CL_UNSIGNED_INT8, GL_UNSIGNED_BYTE, 1, true},
    {{GL_R16UI, GL_RG16UI, GL_RGBA16UI}, CL_UNSIGNED_INT16, GL_UNSIGNED_SHORT, 2, true},
    {{GL_R32UI, GL_RG32UI, GL_RGBA32UI}, CL_UNSIGNED_INT32, GL_UNSIGNED_INT, 4, true},
};

constexpr GLenum gles_bgra8 = 0x93A1;  // GL_BGRA8_EXT

GLenum with_8_bits(GLenum internal_format) {
  switch (internal_format) {
    case GL_RED: return GL_R8;
    case GL_RG: return GL_RG8;
    case GL_RGBA: return GL_RGBA8;
    case GL_BGRA: return gles_bgra8;
    case GL_SRGB_ALPHA: return GL_SRGB8_ALPHA8;
    default: return internal_format;
  }
}

}  // namespace

std::optional<TexelFormat> texel_format(GLenum internal_format, GLint red_bits) {
  const GLenum sized = red_bits == 8 ? with_8_bits(internal_format) : internal_format;
  if (sized == GL_SRGB8_ALPHA8) return TexelFormat{{CL_sRGBA, CL_UNORM_INT8}, GL_RGBA, GL_UNSIGNED_BYTE, 4};
  if (sized == gles_bgra8) return TexelFormat{{CL_BGRA, CL_UNORM_INT8}, GL_BGRA, GL_UNSIGNED_BYTE, 4};
  for (const Encoding& encoding : encodings) {
    for (std::size_t i = 0; i < channel_sets.size(); ++i) {
      if (encoding.internal_formats[i] != sized) continue;
      const Channels& channels = channel_sets[i];
      return TexelFormat{{channels.order, encoding.cl_type},
                         encoding.integer ? channels.integer_layout : channels.layout,
                         encoding.gl_type,
                         encoding.size * channels.count};
    }
  }
  return std::nullopt;
}

}  // namespace clgl::reference
