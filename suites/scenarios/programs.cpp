// Three small programs in which people met faults, each checked against the host in every frame.

#include "embedded/display.glsl.hpp"
#include "embedded/pattern.cl.hpp"
#include "fixture/pictures.hpp"
#include "scenarios/fountain.hpp"
#include "support/creation.hpp"
#include "support/threads.hpp"

namespace clgl {
namespace {

constexpr int frames = 90;
// GL may round a colour either way on its way to the framebuffer.
constexpr std::uint32_t gl_rounding = 1;

Texels rings_on_host(Extent size, int frame) {
  Texels picture(format_named("rgba8"), size);
  const int width = static_cast<int>(size.width);
  const int height = static_cast<int>(size.height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int dx = x - width / 2;
      const int dy = y - height / 2;
      const std::array colour{(dx * dx + dy * dy) / 16 - 8 * frame, x * 255 / width, y * 255 / height, 255};
      for (int channel = 0; channel < 4; ++channel)
        picture.set_bits(picture.index(x, y), channel, colour[channel] & 255);
    }
  }
  return picture;
}

}  // namespace

using Scenario = SharingTest;

// The context is made with no device list, as it was in the program that crashed.
CLGL_TEST(Scenario, ParticleFountain, covers("PROP-30", "BUF-07", "HND-32")) {
  checking("PROP-30");
  const auto made = context_or_skip(Creation::from_type, device(), gl_properties());
  SharingCompute sharing(route(), member_or_skip(made, device()), made);
  Fountain fountain(sharing);
  for (int frame = 0; frame < frames; ++frame) {
    checking(frame == 0 ? "BUF-07" : "HND-32");
    fountain.advance();
    fountain.advance_on_host();
    ASSERT_TEXELS(fountain.draw(), fountain.expected_picture(), gl_rounding) << ", in frame " << frame;
  }
  save_scene(fountain.draw());
}

// A race in a driver can damage memory and yet let the test pass, so no other test shares its process.
CLGL_TEST_P(Scenario, PhysicsThread, thread_arrangements(), covers("BUF-07"), isolated(), time_limit(30),
            on_each_route(), shares_buffers()) {
  checking("THR-13", "THR-15", "THR-18");
  Fountain fountain(compute());
  auto physics = side_thread(param, gl_context(), winsys());
  for (int frame = 0; frame < frames && !HasFailure(); ++frame) {
    fountain.keep_for_drawing();
    auto next_frame = physics.start([&] { fountain.advance(); });
    EXPECT_TEXELS(fountain.draw_kept(), fountain.expected_picture(), gl_rounding) << ", in frame " << frame;
    next_frame.get();
    fountain.advance_on_host();
  }
  save_scene(fountain.draw());
}

CLGL_TEST(Scenario, ComputedTexture, cites("TEX-04"), covers("HND-32"), needs(need::images()), on_each_route()) {
  const Extent size{240, 135};
  const auto texture = route().make_texture({.extent = size});
  const gl::Texture screen({.target = &target_named("renderbuffer"), .extent = size});
  const gl::Program display(embedded::display_glsl);
  const gl::RenderTarget target(screen);
  const auto image = share(texture, CL_MEM_WRITE_ONLY);
  for (int frame = 0; frame < frames; ++frame) {
    auto held = acquire({image});
    cl::launch(queue(), cl::make_kernel(compute().program(embedded::pattern_cl), "rings", image, frame), size.count());
    held.release();
    display.use();
    texture.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ASSERT_TEXELS(screen, rings_on_host(size, frame), gl_rounding) << ", in frame " << frame;
  }
  save_scene(screen.read());
}

}  // namespace clgl
