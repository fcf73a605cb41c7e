// Filling objects that GL then reads.

#include "fill/fill_test.hpp"
#include "support/boxes.hpp"

namespace clgl {
namespace {

Cases<std::pair<FillBy, gl::TextureShape>> shared_image_fills() {
  Cases<std::pair<FillBy, gl::TextureShape>> cases;
  for (const char* name : {"2d", "cubeny", "2darray", "3d", "renderbuffer"}) {
    const Target& target = target_named(name);
    Cases<gl::TextureShape> shapes;
    for (const char* format : {"rgba8", "rgba16i", "rgba32f"}) {
      const Traits version = target.gl_target == GL_TEXTURE_2D_ARRAY ? needs(need::cl(1, 2)) : Traits{};
      shapes.push_back({fmt::format("{}_{}", name, format),
                        {&target, &format_named(format)},
                        combined({version, shares_images_of(target)})});
    }
    for (auto& each : cross(fill_ways(target.is_renderbuffer() ? "FILL-42" : "FILL-41"), shapes))
      cases.push_back(std::move(each));
  }
  return cases;
}

}  // namespace

using FillShared = SharingTest;

CLGL_TEST_P(FillShared, Buffer, cross(fill_ways("FILL-40"), numbers({1, 4, 128})), on_each_route(), shares_buffers()) {
  const Bytes before = noise(4099);
  const Bytes pattern = noise(param.second, Seed::second);
  const auto buffer = route().make_buffer(before);
  const auto shared = share(buffer);
  auto held = acquire({shared});
  fill_buffer(compute(), param.first, shared, pattern, 3 * pattern.size(), 25 * pattern.size());
  held.release();
  EXPECT_BYTES(buffer, overwritten(before, 3 * pattern.size(), repeated(pattern, 25 * pattern.size())));
}

CLGL_TEST_P(FillShared, Image, shared_image_fills(), needs(need::images()), on_each_route()) {
  const auto texture = route().make_texture(param.second);
  const Texels before = noise(texture.format(), texture.extent());
  const Texels colour = some_colour(texture.format());
  texture.write(before);
  const auto shared = share(texture);
  auto held = acquire({shared});
  fill_image(compute(), param.first, shared, colour.colour(0), inner_box(texture.extent()));
  held.release();
  EXPECT_TEXELS(texture, with_box_filled(before, inner_box(texture.extent()), colour));
}

}  // namespace clgl
