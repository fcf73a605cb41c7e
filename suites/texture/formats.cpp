// Each target by each colour format, in each direction.

#include "texture/texture_test.hpp"

namespace clgl {
namespace {

enum class Direction { gl_to_kernel, kernel_to_gl, host_commands };

Traits rows_for(const Target& target, Direction direction) {
  if (target.is_renderbuffer()) {
    const char* row = direction == Direction::gl_to_kernel   ? "RB-05"
                      : direction == Direction::kernel_to_gl ? "RB-06"
                                                             : "RB-07";
    return covers(row, "RB-08", "RB-09");
  }
  static const std::map<std::string_view, const char*> row_of{
      {"1d", "TEX-01"},     {"1darray", "TEX-02"}, {"buffer", "TEX-03"},   {"2d", "TEX-04"},     {"2darray", "TEX-05"},
      {"3d", "TEX-06"},     {"cubepx", "TEX-08"},  {"cubenx", "TEX-09"},   {"cubepy", "TEX-10"}, {"cubeny", "TEX-11"},
      {"cubepz", "TEX-12"}, {"cubenz", "TEX-13"},  {"rectangle", "TEX-15"}};
  return covers(direction == Direction::host_commands ? "TEX-20" : row_of.at(target.name), "TEX-22", "TEX-23",
                "TEX-24");
}

// GL's table of formats for buffer textures has no others.
bool suits_a_buffer_texture(const Format& format) {
  return format.encoding != Encoding::snorm && format.encoding != Encoding::srgb && format.packed_order == GL_NONE;
}

Cases<gl::TextureShape> grid(Direction direction) {
  Cases<gl::TextureShape> cases;
  for (const auto& target : image_targets()) {
    for (const auto& format : colour_formats()) {
      if (target.is_buffer() && !suits_a_buffer_texture(format)) continue;
      const gl::TextureShape shape{&target, &format};
      cases.push_back({fmt::format("{}_{}", target.name, format.name), shape,
                       combined({rows_for(target, direction), traits_of(shape),
                                 direction == Direction::kernel_to_gl ? traits_of_kernel_writes(shape) : Traits{}})});
    }
  }
  return cases;
}

}  // namespace

using Texture = TextureTest;

CLGL_TEST_P(Texture, GlToKernel, grid(Direction::gl_to_kernel)) {
  FilledTexture texture(route(), param);
  expect_kernel_reads(texture, share_checked(texture, CL_MEM_READ_ONLY));
  texture.expect_content_in_gl();
}

CLGL_TEST_P(Texture, KernelToGl, grid(Direction::kernel_to_gl)) {
  FilledTexture texture(route(), param);
  expect_kernel_writes(texture, share_checked(texture, CL_MEM_WRITE_ONLY));
}

CLGL_TEST_P(Texture, HostCommands, grid(Direction::host_commands)) {
  FilledTexture texture(route(), param);
  expect_host_access(texture, share_checked(texture, CL_MEM_READ_WRITE));
}

}  // namespace clgl
