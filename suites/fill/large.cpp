// Fills around 2^31 bytes, where a size kept in an int goes wrong.

#include "fill/fill_test.hpp"

namespace clgl {
namespace {

constexpr std::size_t two_gib = std::size_t{1} << 31;

Cases<FillBy> both_fills() {
  auto ways = fill_ways("FILL-01", "FILL-02");
  std::erase_if(ways, [](const auto& way) { return way.value == FillBy::automatic; });
  return ways;
}

Cases<std::size_t> large_sizes() {
  return {{"under_2gib", two_gib - 16}, {"at_2gib", two_gib}, {"past_2gib", two_gib + 4112}};
}

}  // namespace

struct LargeFill : ClTest {
  Bytes read_part(cl_mem buffer, std::size_t offset, Bytes room) {
    check(clEnqueueReadBuffer(queue(), buffer, CL_TRUE, offset, room.size(), room.data(), 0, nullptr, nullptr));
    return room;
  }
};

CLGL_TEST_P(LargeFill, ReachesEachByte, cross(both_fills(), large_sizes()), isolated(), time_limit(180)) {
  const auto [way, size] = param;
  const Bytes guard = noise(16, Seed::third);
  const std::size_t total = size + 2 * guard.size();
  if (info<cl_ulong>(device(), CL_DEVICE_MAX_MEM_ALLOC_SIZE) < total)
    skip("the device cannot allocate a buffer of 2 GiB");
  const auto buffer = make_buffer(total);
  const std::array guard_offsets{std::size_t{0}, total - guard.size()};
  for (const auto at : guard_offsets)
    check(clEnqueueWriteBuffer(queue(), buffer, CL_TRUE, at, guard.size(), guard.data(), 0, nullptr, nullptr));

  const Bytes pattern = noise(16, Seed::second);
  fill_buffer(compute(), way, buffer, pattern, guard.size(), size);

  for (const auto at : guard_offsets) EXPECT_BYTES(read_part(buffer, at, Bytes(guard.size())), guard);
  Bytes expected = repeated(pattern, std::size_t{8} << 20);
  Bytes seen;
  for (std::size_t at = 0; at < size; at += expected.size()) {
    expected.resize(std::min(expected.size(), size - at));
    seen.resize(expected.size());
    seen = read_part(buffer, guard.size() + at, std::move(seen));
    ASSERT_BYTES(seen, expected) << ", in the part from " << at;
  }
}

}  // namespace clgl
