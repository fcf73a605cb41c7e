#include "texture/texture_test.hpp"

#include <map>

#include "support/boxes.hpp"
#include "support/image_shape.hpp"

namespace clgl {

FilledTexture::FilledTexture(const Route& route, const gl::TextureShape& shape, std::size_t first_seed)
    : gl::Texture(route.make_texture(shape)) {
  for (const auto plane : planes())
    write(contents_.emplace_back(noise(format(), extent(plane.level), nth_seed(first_seed + contents_.size()))), plane);
}

Texels& FilledTexture::content(int level) {
  const auto all = planes();
  const auto own = std::find_if(all.begin(), all.end(),
                                [&](gl::Plane plane) { return plane.level == level && plane.face == &target(); });
  return contents_.at(own - all.begin());
}

void FilledTexture::expect_content_in_gl() const {
  const auto all = planes();
  for (std::size_t i = 0; i < all.size(); ++i) {
    ASSERT_TEXELS(read(all[i]), contents_[i])
        << ", in GL" << (all.size() > 1 ? fmt::format(" at level {} of {}", all[i].level, all[i].face->name) : "");
  }
}

Traits traits_of(const Target& target) {
  const Traits availability = target.is_desktop_only() ? desktop_gl()
                              : target.is_buffer()     ? needs(need::gl(3, 1) | need::gles(3, 2))
                                                       : Traits{};
  return combined({availability, shares_images_of(target), needs(need::images())});
}

Traits traits_of(const gl::TextureShape& shape) {
  return combined({traits_of(*shape.target),
                   shape.format->packed_order != GL_NONE ? combined({desktop_gl(), only_by_gl_sharing()}) : Traits{},
                   shape.storage == gl::Storage::immutable ? needs(need::gl(4, 2) | need::gles(3, 0)) : Traits{}});
}

Traits traits_of_kernel_writes(const gl::TextureShape& shape) {
  return combined(
      {shape.target->gl_target == GL_TEXTURE_3D ? covers("TEX-07") : Traits{},
       shape.format->encoding == Encoding::srgb ? needs(need::extension("cl_khr_srgb_image_writes")) : Traits{}});
}

const char* row_of_texels(const Target& target, Direction direction) {
  if (direction == Direction::host_commands) return target.is_renderbuffer() ? "RB-07" : "TEX-20";
  if (direction == Direction::kernel_to_gl && target.is_renderbuffer()) return "RB-06";
  if (direction == Direction::kernel_to_gl && target.gl_target == GL_TEXTURE_3D) return "TEX-07";
  static const std::map<std::string_view, const char*> row_of{
      {"1d", "TEX-01"},        {"1darray", "TEX-02"},    {"buffer", "TEX-03"}, {"2d", "TEX-04"},
      {"2darray", "TEX-05"},   {"3d", "TEX-06"},         {"cubepx", "TEX-08"}, {"cubenx", "TEX-09"},
      {"cubepy", "TEX-10"},    {"cubeny", "TEX-11"},     {"cubepz", "TEX-12"}, {"cubenz", "TEX-13"},
      {"rectangle", "TEX-15"}, {"renderbuffer", "RB-05"}};
  return row_of.at(target.name);
}

Cases<const Target*> targets(std::initializer_list<const char*> names) {
  Cases<const Target*> cases;
  for (const char* name : names) cases.push_back({name, &target_named(name), traits_of(target_named(name))});
  return cases;
}

Cases<const Target*> every_target() {
  Cases<const Target*> cases;
  for (const auto& target : image_targets()) cases.push_back({std::string(target.name), &target, traits_of(target)});
  return cases;
}

cl::Memory TextureTest::share_checked(const gl::Texture& texture, cl_mem_flags flags, int level) {
  auto image = share(texture, flags, level);
  require_format(image, texture.format());
  require_extent(image, texture.extent(level));
  return image;
}

void TextureTest::expect_kernel_reads(FilledTexture& texture, cl_mem image, int level) {
  const auto held = acquire({image});
  EXPECT_TEXELS(read_by_kernel(compute(), image, texture.format()), texture.content(level)) << ", in a kernel";
}

void TextureTest::expect_kernel_writes(FilledTexture& texture, cl_mem image, int level) {
  texture.content(level) = noise(texture.format(), texture.extent(level), Seed::second);
  auto held = acquire({image});
  write_by_kernel(compute(), image, texture.content(level));
  held.release();
  texture.expect_content_in_gl();
}

void TextureTest::expect_host_access(FilledTexture& texture, cl_mem image, int level) {
  const cl::Box box = inner_box(texture.extent(level));
  const Texels patch = noise(texture.format(), texture.extent(level), Seed::third).part(box);
  auto held = acquire({image});
  EXPECT_TEXELS(read_by_host(compute(), image, texture.format()), texture.content(level)) << ", in clEnqueueReadImage";
  write_by_host(compute(), image, patch, box.origin);
  held.release();
  texture.content(level).paste(patch, box.origin);
  texture.expect_content_in_gl();
}

}  // namespace clgl
