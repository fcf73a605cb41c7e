#include "gl/formats.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "cl/error.hpp"

namespace clgl {
namespace {

constexpr Format format_table[] = {
    {"rgba8", GL_RGBA8, 4, 1, Encoding::unorm},
    {"rgba16", GL_RGBA16, 4, 2, Encoding::unorm},
    {"rgba8_snorm", GL_RGBA8_SNORM, 4, 1, Encoding::snorm},
    {"rgba16_snorm", GL_RGBA16_SNORM, 4, 2, Encoding::snorm},
    {"rgba16f", GL_RGBA16F, 4, 2, Encoding::floating},
    {"rgba32f", GL_RGBA32F, 4, 4, Encoding::floating},
    {"rgba8i", GL_RGBA8I, 4, 1, Encoding::signed_integer},
    {"rgba16i", GL_RGBA16I, 4, 2, Encoding::signed_integer},
    {"rgba32i", GL_RGBA32I, 4, 4, Encoding::signed_integer},
    {"rgba8ui", GL_RGBA8UI, 4, 1, Encoding::unsigned_integer},
    {"rgba16ui", GL_RGBA16UI, 4, 2, Encoding::unsigned_integer},
    {"rgba32ui", GL_RGBA32UI, 4, 4, Encoding::unsigned_integer},
    {"rg8", GL_RG8, 2, 1, Encoding::unorm},
    {"rg16", GL_RG16, 2, 2, Encoding::unorm},
    {"rg8_snorm", GL_RG8_SNORM, 2, 1, Encoding::snorm},
    {"rg16_snorm", GL_RG16_SNORM, 2, 2, Encoding::snorm},
    {"rg16f", GL_RG16F, 2, 2, Encoding::floating},
    {"rg32f", GL_RG32F, 2, 4, Encoding::floating},
    {"rg8i", GL_RG8I, 2, 1, Encoding::signed_integer},
    {"rg16i", GL_RG16I, 2, 2, Encoding::signed_integer},
    {"rg32i", GL_RG32I, 2, 4, Encoding::signed_integer},
    {"rg8ui", GL_RG8UI, 2, 1, Encoding::unsigned_integer},
    {"rg16ui", GL_RG16UI, 2, 2, Encoding::unsigned_integer},
    {"rg32ui", GL_RG32UI, 2, 4, Encoding::unsigned_integer},
    {"r8", GL_R8, 1, 1, Encoding::unorm},
    {"r16", GL_R16, 1, 2, Encoding::unorm},
    {"r8_snorm", GL_R8_SNORM, 1, 1, Encoding::snorm},
    {"r16_snorm", GL_R16_SNORM, 1, 2, Encoding::snorm},
    {"r16f", GL_R16F, 1, 2, Encoding::floating},
    {"r32f", GL_R32F, 1, 4, Encoding::floating},
    {"r8i", GL_R8I, 1, 1, Encoding::signed_integer},
    {"r16i", GL_R16I, 1, 2, Encoding::signed_integer},
    {"r32i", GL_R32I, 1, 4, Encoding::signed_integer},
    {"r8ui", GL_R8UI, 1, 1, Encoding::unsigned_integer},
    {"r16ui", GL_R16UI, 1, 2, Encoding::unsigned_integer},
    {"r32ui", GL_R32UI, 1, 4, Encoding::unsigned_integer},
    {"srgb8_alpha8", GL_SRGB8_ALPHA8, 4, 1, Encoding::srgb},
    {"rgba_8888rev", GL_RGBA, 4, 1, Encoding::unorm, GL_RGBA},
    {"bgra_8888rev", GL_RGBA, 4, 1, Encoding::unorm, GL_BGRA},
};

// Picks by 1, 2 or 4 channels or bytes.
constexpr unsigned by_count(int count, std::array<unsigned, 3> choices) { return choices.at(count / 2); }

}  // namespace

GLenum Format::transfer_format() const {
  return is_integer() ? by_count(channels, {GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER})
                      : by_count(channels, {GL_RED, GL_RG, GL_RGBA});
}

GLenum Format::transfer_type() const {
  if (encoding == Encoding::floating) return channel_bytes == 2 ? GL_HALF_FLOAT : GL_FLOAT;
  if (encoding == Encoding::snorm || encoding == Encoding::signed_integer)
    return by_count(channel_bytes, {GL_BYTE, GL_SHORT, GL_INT});
  return by_count(channel_bytes, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT});
}

const Format& Format::as_unsigned_integers() const {
  return format_named(std::string("rgba", channels) + std::to_string(8 * channel_bytes) + "ui");
}

cl_image_format Format::cl_format() const {
  const cl_channel_order order = by_count(channels, {CL_R, CL_RG, CL_RGBA});
  switch (encoding) {
    case Encoding::srgb: return {CL_sRGBA, CL_UNORM_INT8};
    case Encoding::unorm: return {order, by_count(channel_bytes, {CL_UNORM_INT8, CL_UNORM_INT16})};
    case Encoding::snorm: return {order, by_count(channel_bytes, {CL_SNORM_INT8, CL_SNORM_INT16})};
    case Encoding::floating: return {order, by_count(channel_bytes, {0, CL_HALF_FLOAT, CL_FLOAT})};
    case Encoding::signed_integer:
      return {order, by_count(channel_bytes, {CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32})};
    case Encoding::unsigned_integer: break;
  }
  return {order, by_count(channel_bytes, {CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32})};
}

bool Format::may_be_shared_as(cl_image_format shared) const {
  // GL resolves unsized GL_RGBA to GL_RGBA8 and keeps no record of the upload, so that row's choice applies to it too.
  const bool either_order = internal_format == GL_RGBA8 || internal_format == GL_RGBA;
  return shared.image_channel_data_type == cl_format().image_channel_data_type &&
         (shared.image_channel_order == cl_format().image_channel_order ||
          (either_order && shared.image_channel_order == CL_BGRA));
}

std::span<const Format> colour_formats() { return format_table; }

const Format& format_named(std::string_view name) {
  for (const auto& format : format_table) {
    if (format.name == name) return format;
  }
  throw std::invalid_argument("no format is named " + std::string(name));
}

std::vector<cl_image_format> listed_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type) {
  cl_uint count = 0;
  cl::check(clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count));
  std::vector<cl_image_format> listed(count);
  if (count > 0) cl::check(clGetSupportedImageFormats(context, flags, type, count, listed.data(), nullptr));
  return listed;
}

bool lists_format(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_image_format format) {
  return std::ranges::any_of(listed_formats(context, flags, type), [&](const cl_image_format& other) {
    return other.image_channel_order == format.image_channel_order &&
           other.image_channel_data_type == format.image_channel_data_type;
  });
}

}  // namespace clgl
