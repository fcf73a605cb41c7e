// Each target by each colour format, in each direction.

#include <algorithm>

#include "texture/texture_test.hpp"

namespace clgl {
namespace {

Traits rows_for(const Target& target, Direction direction) {
  const char* row = row_of_texels(target, direction);
  return target.is_renderbuffer() ? covers(row, "RB-02", "RB-08", "RB-09")
                                  : covers(row, "TEX-17", "TEX-22", "TEX-23", "TEX-24");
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

bool lists_srgb_for_reading(cl_context context, cl_mem_object_type type) {
  const auto listed = listed_formats(context, CL_MEM_READ_ONLY, type);
  return std::ranges::count(listed, cl_channel_order{CL_sRGBA}, &cl_image_format::image_channel_order) > 0;
}

}  // namespace

struct Texture : TextureTest {
  static Traits traits() { return combined({TextureTest::traits(), on_each_route()}); }

  // The plainest format stands for its target. A failure with any other is taken to be that format's.
  cl::Memory share_format(const gl::Texture& texture, cl_mem_flags flags) {
    if (&texture.format() == &format_named("rgba8")) return share_checked(texture, flags);
    checking("TEX-22", "RB-08");
    if (texture.format().encoding == Encoding::srgb) require_srgb(texture.target());
    auto image = share_checked(texture, flags);
    checking("TEX-20", "TEX-24", "RB-05", "RB-06", "RB-07");
    return image;
  }

  void require_srgb(const Target& target) {
    const bool is_required = facts().cl_version() >= ApiVersion{2, 0} && facts().cl_version() < ApiVersion{3, 0};
    if (!is_required && !lists_srgb_for_reading(context(), target.image_type))
      skip("the device has no CL_sRGBA images, which only OpenCL 2.x requires");
  }
};

CLGL_TEST_P(Texture, GlToKernel, grid(Direction::gl_to_kernel)) {
  FilledTexture texture(route(), param);
  expect_kernel_reads(texture, share_format(texture, CL_MEM_READ_ONLY));
  texture.expect_content_in_gl();
}

CLGL_TEST_P(Texture, KernelToGl, grid(Direction::kernel_to_gl)) {
  FilledTexture texture(route(), param);
  expect_kernel_writes(texture, share_format(texture, CL_MEM_WRITE_ONLY));
}

CLGL_TEST_P(Texture, HostCommands, grid(Direction::host_commands)) {
  FilledTexture texture(route(), param);
  // The host may write to an image that kernels cannot.
  const bool is_writable =
      param.format->encoding != Encoding::srgb || facts().has_extension("cl_khr_srgb_image_writes");
  expect_host_access(texture, share_format(texture, is_writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY));
}

}  // namespace clgl
