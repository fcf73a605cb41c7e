// From one texel to video frames and the widest that both drivers take.

#include <cstring>

#include "texture/texture_test.hpp"

namespace clgl {
namespace {

// Not each device's kernels can write to a 3D image.
Direction way_back(const Target& target) {
  return target.gl_target == GL_TEXTURE_3D ? Direction::host_commands : Direction::kernel_to_gl;
}

Traits traits_of_size(const Target& target) {
  return combined({traits_of(target), covers(target.is_renderbuffer() ? "RB-02" : "TEX-17"),
                   covers(row_of_texels(target, Direction::gl_to_kernel)),
                   covers(row_of_texels(target, way_back(target)))});
}

Case<gl::TextureShape> sized(const Target& target, const char* format, Extent wanted) {
  const Extent size = target.fit(wanted);
  const gl::TextureShape shape{&target, &format_named(format), size};
  return {fmt::format("{}_{}_{}x{}x{}", target.name, format, size.width, size.height, size.depth), shape,
          combined({traits_of(shape), traits_of_size(target)})};
}

Cases<gl::TextureShape> small_sizes() {
  Cases<gl::TextureShape> cases;
  for (const char* name : {"1d", "1darray", "buffer", "2d", "rectangle", "cubenz", "2darray", "3d", "renderbuffer"}) {
    const Target& target = target_named(name);
    // Texels of 1, 4 and 16 bytes, since rows and tiles are laid out in bytes.
    for (const char* format : {"r8", "rgba8", "rgba32f"}) {
      for (const Extent size :
           {Extent{1, 1, 1}, {2, 1, 3}, {3, 61, 2}, {16, 16, 16}, {33, 1, 1}, {64, 64, 2}, {127, 131, 3}}) {
        // OpenCL has no 3D image of one slice.
        if (target.gl_target != GL_TEXTURE_3D || size.depth > 1) cases.push_back(sized(target, format, size));
      }
    }
  }
  return cases;
}

Cases<gl::TextureShape> frame_sizes() {
  Cases<gl::TextureShape> cases;
  for (const Extent size : {Extent{640, 480}, {1021, 769}, {1280, 720}, {1920, 1080}})
    cases.push_back(sized(target_named("2d"), "rgba8", size));
  cases.push_back(sized(target_named("2d"), "r8", {1920, 1080}));
  cases.push_back(sized(target_named("2d"), "rgba16f", {1280, 720}));
  cases.push_back(sized(target_named("renderbuffer"), "rgba8", {1280, 720}));
  return cases;
}

Cases<Extent> coordinate_sizes() {
  return {
      {"255x257", {255, 257}}, {"1024x1024", {1024, 1024}}, {"2047x1025", {2047, 1025}}, {"3840x2160", {3840, 2160}}};
}

// An axis, and the limits that GL and OpenCL put on it.
struct Limit {
  const char* target;
  std::size_t Extent::*axis;
  GLenum gl_query;
  cl_device_info cl_query;
};

Cases<Limit> limits() {
  Cases<Limit> cases{
      {"1d_width", {"1d", &Extent::width, GL_MAX_TEXTURE_SIZE, CL_DEVICE_IMAGE2D_MAX_WIDTH}},
      {"2d_width", {"2d", &Extent::width, GL_MAX_TEXTURE_SIZE, CL_DEVICE_IMAGE2D_MAX_WIDTH}},
      {"2d_height", {"2d", &Extent::height, GL_MAX_TEXTURE_SIZE, CL_DEVICE_IMAGE2D_MAX_HEIGHT}},
      {"3d_width", {"3d", &Extent::width, GL_MAX_3D_TEXTURE_SIZE, CL_DEVICE_IMAGE3D_MAX_WIDTH}},
      {"3d_depth", {"3d", &Extent::depth, GL_MAX_3D_TEXTURE_SIZE, CL_DEVICE_IMAGE3D_MAX_DEPTH}},
      {"2darray_layers", {"2darray", &Extent::depth, GL_MAX_ARRAY_TEXTURE_LAYERS, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}},
      {"renderbuffer_width", {"renderbuffer", &Extent::width, GL_MAX_RENDERBUFFER_SIZE, CL_DEVICE_IMAGE2D_MAX_WIDTH}}};
  for (auto& each : cases) each.traits = traits_of_size(target_named(each.value.target));
  return cases;
}

Texels own_coordinates(Extent size, std::uint32_t mark) {
  Texels texels(format_named("rgba16ui"), size);
  for (std::size_t y = 0; y < size.height; ++y) {
    for (std::size_t x = 0; x < size.width; ++x) {
      const std::array<std::uint16_t, 4> texel{static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y),
                                               static_cast<std::uint16_t>(mark), 1};
      std::memcpy(&texels.bytes()[texels.index(x, y) * sizeof texel], texel.data(), sizeof texel);
    }
  }
  notes::made_data(texels.bytes(), {}, "own_coordinates({}, {}, {})", size.width, size.height, mark);
  return texels;
}

}  // namespace

struct TextureSize : TextureTest {
  static Traits traits() { return combined({TextureTest::traits(), on_each_route()}); }

  void expect_both_directions(const gl::TextureShape& shape) {
    FilledTexture texture(route(), shape);
    checking("TEX-17", "RB-02");
    const auto image = share_checked(texture);
    checking(row_of_texels(*shape.target, Direction::gl_to_kernel));
    expect_kernel_reads(texture, image);
    const Direction back = way_back(*shape.target);
    checking(row_of_texels(*shape.target, back));
    back == Direction::host_commands ? expect_host_access(texture, image) : expect_kernel_writes(texture, image);
  }
};

CLGL_TEST_P(TextureSize, Small, small_sizes()) { expect_both_directions(param); }

CLGL_TEST_P(TextureSize, Frame, frame_sizes()) { expect_both_directions(param); }

CLGL_TEST_P(TextureSize, Largest, limits()) {
  GLint gl_limit = 0;
  glGetIntegerv(param.gl_query, &gl_limit);
  gl::TextureShape shape{.target = &target_named(param.target), .extent = {3, 3, 2}};
  shape.extent.*param.axis = std::min<std::size_t>(gl_limit, info<std::size_t>(device(), param.cl_query));
  expect_both_directions(shape);
}

// Where the two drivers disagree on tiling, the message then shows which texel came in a texel's place.
CLGL_TEST_P(TextureSize, TexelsKeepTheirPlace, coordinate_sizes(), covers("TEX-04", "TEX-20")) {
  const auto texture = route().make_texture({.format = &format_named("rgba16ui"), .extent = param});
  const Texels from_gl = own_coordinates(param, 1);
  texture.write(from_gl);
  const auto image = share_checked(texture);
  checking("TEX-20");
  auto held = acquire({image});
  EXPECT_TEXELS(read_by_host(compute(), image, texture.format()), from_gl);
  const Texels from_cl = own_coordinates(param, 2);
  write_by_host(compute(), image, from_cl);
  held.release();
  EXPECT_TEXELS(texture, from_cl);
}

}  // namespace clgl
