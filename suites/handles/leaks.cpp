// Memory that is left behind by each sharing context.

#include <uv.h>

#include "fixture/probe.hpp"
#include "fixture/test.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace clgl {
namespace {

// The heap's own count is exact, so it shows small leaks. Resident memory also shows what a driver maps by itself, but
// moves by many pages for other reasons.
struct Usage {
  std::int64_t heap = 0;
  std::int64_t resident = 0;

  Usage operator-(const Usage& other) const { return {heap - other.heap, resident - other.resident}; }
  bool is_tolerable_growth() const { return heap <= 8 * 1024 && resident <= 96 * 1024; }
  std::int64_t kibibytes() const { return std::max(heap, resident) / 1024; }
};

Usage memory_in_use() {
  std::size_t resident = 0;
  if (uv_resident_set_memory(&resident) != 0) throw std::runtime_error("the process's memory cannot be measured");
  Usage usage{.resident = static_cast<std::int64_t>(resident)};
#if __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
  const auto heap = mallinfo2();
  usage.heap = static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
#endif
  return usage;
}

// What each call of `round` adds to the process for good. Caches and allocators grow for a while too, but only a leak
// never lets up, so one whole stretch of rounds without growth settles it. A leak may come only every few rounds.
Usage lasting_growth(std::string_view name, const std::function<void()>& round) {
  constexpr int rounds_in_a_stretch = 12;
  constexpr int most_stretches = 8;
  constexpr std::int64_t dangerous_kibibytes = 400 * 1024;
  {
    const notes::Diverted first_round({.routine = name});
    round();
  }
  const notes::Unrecorded other_rounds;
  const Usage start = memory_in_use();
  Usage growth;
  for (int stretch = 0; stretch < most_stretches; ++stretch) {
    const Usage before = memory_in_use();
    int rounds = 0;
    for (; rounds < rounds_in_a_stretch && (memory_in_use() - start).kibibytes() < dangerous_kibibytes; ++rounds)
      round();
    if (rounds == 0) break;
    const Usage added = memory_in_use() - before;
    growth = {added.heap / rounds, added.resident / rounds};
    if (growth.is_tolerable_growth()) break;
  }
  return growth;
}

}  // namespace

using Leak = ContextTest;

CLGL_TEST(Leak, SharingContextsGrowNoMoreThanPlainOnes, covers("HND-01"), isolated(), time_limit(180)) {
  const auto sharing_growth = lasting_growth("use_a_sharing_context", [this] {
    SharingCompute sharing(route(), device(), gl_context());
    share_one_buffer(sharing);
  });
  if (notes::in_c(sharing_growth.is_tolerable_growth(), "lasting_growth(use_a_sharing_context) <= 8 * 1024")) return;
  const auto plain_growth = lasting_growth("use_a_plain_context", [this] {
    const Compute ordinary(device(), platform_properties());
    ordinary.read(ordinary.make_buffer(noise(64)));
  });
  if (!notes::in_c((sharing_growth - plain_growth).is_tolerable_growth(),
                   "lasting_growth(use_a_sharing_context) - lasting_growth(use_a_plain_context) <= 8 * 1024")) {
    ADD_FAILURE() << fmt::format("each sharing context leaves memory behind; {} KiB, where a plain one leaves {}",
                                 sharing_growth.kibibytes(), plain_growth.kibibytes());
  }
}

}  // namespace clgl
