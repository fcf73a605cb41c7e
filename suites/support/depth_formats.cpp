#include "support/depth_formats.hpp"

#include <cmath>

namespace clgl {
namespace {

// clang-format off
constexpr DepthFormat depth_format_table[] = {
    {"depth16", "TEX-53", GL_DEPTH_COMPONENT16, {CL_DEPTH, CL_UNORM_INT16}, GL_UNSIGNED_SHORT, 2, {0, 2}, {}},
    {"depth32f", "TEX-54", GL_DEPTH_COMPONENT32F, {CL_DEPTH, CL_FLOAT}, GL_FLOAT, 4, {0, 4}, {}},
    {"depth24_stencil8", "TEX-55", GL_DEPTH24_STENCIL8, {CL_DEPTH_STENCIL, CL_UNORM_INT24},
     GL_UNSIGNED_INT_24_8, 4, {1, 3}, {0, 1}},
    {"depth32f_stencil8", "TEX-56", GL_DEPTH32F_STENCIL8, {CL_DEPTH_STENCIL, CL_FLOAT},
     GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, {0, 4}, {4, 1}},
};
// clang-format on

bool stores_floats(const DepthFormat& format) { return format.cl_format.image_channel_data_type == CL_FLOAT; }

// The normalized integer that stands for 1.
double steps_to_one(const DepthFormat& format) {
  return std::ldexp(1.0, 8 * static_cast<int>(format.depth.length)) - 1;
}

Texels same_bits_as(const char* format, const Texels& texels) {
  Texels same(format_named(format), texels.extent());
  same.bytes() = texels.bytes();
  return same;
}

}  // namespace

const DepthFormat& depth_format_named(std::string_view name) {
  for (const auto& format : depth_format_table) {
    if (format.name == name) return format;
  }
  throw std::invalid_argument("no depth format is named " + std::string(name));
}

Cases<const DepthFormat*> depth_formats() {
  Cases<const DepthFormat*> cases;
  for (const auto& format : depth_format_table) cases.push_back({format.name, &format});
  return cases;
}

Cases<const DepthFormat*> depth_formats(std::initializer_list<const char*> names) {
  Cases<const DepthFormat*> cases;
  for (const char* name : names) cases.push_back({name, &depth_format_named(name)});
  return cases;
}

Texels depth_noise(const DepthFormat& format, Extent extent, Seed seed) {
  Texels words(format_named("r32ui"), extent);
  words.bytes() = noise(words.bytes().size(), seed);
  Texels fractions(format_named("r32f"), extent);
  for (std::size_t i = 1; i < extent.count(); ++i)
    fractions.set_value(i, 0, i + 1 == extent.count() ? 1 : std::ldexp(words.value(i, 0), -32));
  notes::made_data(fractions.bytes(), {words.bytes()}, "fractions($0)");
  return as_depths(format, fractions);
}

Texels as_floats(const DepthFormat& format, const Texels& depths) {
  Texels floats = same_bits_as("r32f", depths);
  if (stores_floats(format)) return floats;
  for (std::size_t i = 0; i < depths.extent().count(); ++i)
    floats.set_value(i, 0, depths.value(i, 0) / steps_to_one(format));
  notes::made_data(floats.bytes(), {depths.bytes()}, "from_steps($0, {})", steps_to_one(format));
  return floats;
}

Texels as_depths(const DepthFormat& format, const Texels& floats) {
  Texels depths = same_bits_as("r32ui", floats);
  if (stores_floats(format)) return depths;
  for (std::size_t i = 0; i < floats.extent().count(); ++i)
    depths.set_value(i, 0, floats.value(i, 0) * steps_to_one(format));
  notes::made_data(depths.bytes(), {floats.bytes()}, "in_steps($0, {})", steps_to_one(format));
  return depths;
}

Texels depths_from_kernel(Compute& compute, cl_program program, const char* kernel, cl_mem image, cl_int4 size,
                          const DepthFormat& format, Extent extent) {
  Texels floats(format_named("r32f"), extent);
  const auto buffer = compute.make_buffer(floats.bytes().size());
  cl::launch(compute.queue(), cl::make_kernel(program, kernel, image, buffer, size), extent.count());
  floats.bytes() = compute.read(buffer);
  return as_depths(format, floats);
}

gl::Object depth_framebuffer() {
  gl::Object framebuffer(gl::Kind::framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  const GLenum none = GL_NONE;
  glDrawBuffers(1, &none);
  glReadBuffer(GL_NONE);
  return framebuffer;
}

}  // namespace clgl
