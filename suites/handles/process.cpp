// The start and the end of a process that shares, and its memory in between.

#include <uv.h>

#include "fixture/probe.hpp"
#include "fixture/test.hpp"

namespace clgl {
namespace {

// What one more call of `round` adds to the process. The median is blind to an allocator's occasional step.
std::int64_t usual_growth(const std::function<void()>& round) {
  const auto resident = [] {
    std::size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    return static_cast<std::int64_t>(bytes);
  };
  round();
  std::array<std::int64_t, 5> growth{};
  for (auto& each : growth) {
    const auto before = resident();
    round();
    each = resident() - before;
  }
  std::sort(growth.begin(), growth.end());
  return growth[growth.size() / 2];
}

}  // namespace

// Starts with neither API loaded.
struct FreshProcess : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), isolated(), cites("PROP-31")}); }
  void prepare() override {}
};

CLGL_TEST(FreshProcess, StartsGlFirst) {
  const auto first = gl::make_context(winsys());
  gl::bind_and_load(*first);
  Compute sharing(device(), session().properties_for(*first));
  share_one_buffer(sharing);
}

CLGL_TEST(FreshProcess, StartsOpenClFirst) {
  EXPECT_BYTES(plain().read_by_kernel(plain().make_buffer(noise(64))), noise(64));
  share_one_buffer(compute());
}

CLGL_TEST(FreshProcess, ExitsWithEverythingReleased) { share_one_buffer(compute()); }

CLGL_TEST(FreshProcess, ExitsWithNothingReleased) {
  struct Kept {
    std::unique_ptr<gl::Context> gl;
    std::optional<Compute> sharing;
    std::optional<gl::Buffer> buffer;
    cl::Memory shared;
  };
  static auto* kept = new Kept;
  device();
  kept->gl = gl::make_context(winsys());
  gl::bind_and_load(*kept->gl);
  share_one_buffer(kept->sharing.emplace(device(), session().properties_for(*kept->gl)));
  kept->shared = wrap(kept->sharing->context(), kept->buffer.emplace(noise(64)));
}

using Leak = SharingTest;

CLGL_TEST(Leak, SharingContextsGrowNoMoreThanPlainOnes, covers("HND-01"), isolated()) {
  constexpr std::int64_t tolerated = 192 * 1024;

  const auto sharing_growth = usual_growth([this] {
    Compute sharing(device(), gl_properties());
    share_one_buffer(sharing);
  });
  // Making a context is slow, so the comparison is made only when there is something to explain.
  if (sharing_growth <= tolerated) return;
  const auto plain_growth = usual_growth([this] {
    const Compute ordinary(device(), platform_properties());
    ordinary.read(ordinary.make_buffer(noise(64)));
  });
  if (sharing_growth > std::max<std::int64_t>(plain_growth, 0) + tolerated) {
    ADD_FAILURE() << fmt::format("each sharing context leaves {} KiB behind, and a plain one {}", sharing_growth / 1024,
                                 plain_growth / 1024);
  }
}

}  // namespace clgl
