// The start and the end of a process that shares.

#include "fixture/probe.hpp"
#include "fixture/test.hpp"

namespace clgl {
// Starts with neither API loaded, and must exit cleanly.
struct FreshProcess : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), isolated(), cites("PROP-31")}); }
  void prepare() override {}
};

CLGL_TEST(FreshProcess, StartsGlFirst) {
  const auto first = gl::make_context(winsys());
  gl::bind_and_load(*first);
  SharingCompute sharing(route(), device(), *first);
  share_one_buffer(sharing);
}

CLGL_TEST(FreshProcess, StartsOpenClFirst) {
  EXPECT_BYTES(plain().read(plain().make_buffer(noise(64))), noise(64));
  share_one_buffer(compute());
}

CLGL_TEST(FreshProcess, ExitsWithNothingReleased) {
  struct Kept {
    std::unique_ptr<gl::Context> gl;
    std::optional<SharingCompute> sharing;
    std::optional<gl::Buffer> buffer;
    cl::Memory shared;
  };
  static auto* kept = new Kept;
  device();
  kept->gl = gl::make_context(winsys());
  gl::bind_and_load(*kept->gl);
  share_one_buffer(kept->sharing.emplace(route(), device(), *kept->gl));
  kept->shared = kept->sharing->wrap(kept->buffer.emplace(route().make_buffer(noise(64))));
}

}  // namespace clgl
