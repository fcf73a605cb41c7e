#pragma once

#include <CL/cl.h>
#include <glad/gl.h>

#include <span>
#include <string_view>
#include <vector>

namespace clgl {

enum class Encoding { unorm, snorm, srgb, floating, signed_integer, unsigned_integer };

// A row of the specification's table of colour formats. On the host, channels are always in the order R, G, B, A.
struct Format {
  std::string_view name;
  GLenum internal_format;
  int channels;
  int channel_bytes;
  Encoding encoding;
  // Two rows of the table name how unsized GL_RGBA was uploaded: GL_RGBA or GL_BGRA, as GL_UNSIGNED_INT_8_8_8_8_REV.
  GLenum packed_order = GL_NONE;

  std::size_t texel_bytes() const { return static_cast<std::size_t>(channels) * channel_bytes; }
  bool is_integer() const { return encoding == Encoding::signed_integer || encoding == Encoding::unsigned_integer; }

  // The format and type with which GL takes and gives the host's layout.
  GLenum transfer_format() const;
  GLenum transfer_type() const;

  // The format with the same bits.
  const Format& as_unsigned_integers() const;

  // The CL format with the host's layout.
  cl_image_format cl_format() const;
  // Whether the table lets a driver share it as `shared`.
  bool may_be_shared_as(cl_image_format shared) const;
};

std::span<const Format> colour_formats();
const Format& format_named(std::string_view name);

// What clGetSupportedImageFormats gives.
std::vector<cl_image_format> listed_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type);
bool lists_format(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_image_format format);

}  // namespace clgl
