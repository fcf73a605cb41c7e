// Memory that is left behind by each sharing context.

#include <uv.h>

#include "fixture/probe.hpp"
#include "fixture/test.hpp"

namespace clgl {
namespace {

constexpr std::int64_t tolerated_growth = 128 * 1024;

std::int64_t resident_bytes() {
  std::size_t bytes = 0;
  uv_resident_set_memory(&bytes);
  return static_cast<std::int64_t>(bytes);
}

// What each call of `round` adds to the process for good. Caches and allocators grow for a while too, but only a leak
// never lets up, so a few rounds that add nothing settle it.
std::int64_t lasting_growth(const std::function<void()>& round) {
  constexpr int most_rounds = 150;
  constexpr int quiet_rounds_needed = 3;
  round();
  const auto start = resident_bytes();
  int quiet_rounds = 0;
  for (int i = 0; i < most_rounds; ++i) {
    const auto before = resident_bytes();
    round();
    if (resident_bytes() - before <= tolerated_growth && ++quiet_rounds == quiet_rounds_needed) return 0;
    // This much is no cache, and more would endanger the machine.
    if (resident_bytes() - start > std::int64_t{400} << 20) return (resident_bytes() - start) / (i + 1);
  }
  return (resident_bytes() - start) / most_rounds;
}

}  // namespace

using Leak = ContextTest;

CLGL_TEST(Leak, SharingContextsGrowNoMoreThanPlainOnes, covers("HND-01"), isolated(), time_limit(180)) {
  const auto sharing_growth = lasting_growth([this] {
    SharingCompute sharing(route(), device(), gl_context());
    share_one_buffer(sharing);
  });
  if (sharing_growth == 0) return;
  const auto plain_growth = lasting_growth([this] {
    const Compute ordinary(device(), platform_properties());
    ordinary.read(ordinary.make_buffer(noise(64)));
  });
  if (sharing_growth > plain_growth + tolerated_growth) {
    ADD_FAILURE() << fmt::format("each sharing context leaves memory behind; {} KiB, where a plain one leaves {}",
                                 sharing_growth / 1024, plain_growth / 1024);
  }
}

}  // namespace clgl
