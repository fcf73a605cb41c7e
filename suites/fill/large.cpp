// Fills around 2^31 bytes, where a size kept in an int goes wrong.

#include "fill/fill_test.hpp"

namespace clgl {
namespace {

constexpr std::size_t two_gib = std::size_t{1} << 31;

}  // namespace

struct LargeFill : ClTest {
  void read_into(Bytes& room, cl_mem buffer, std::size_t offset) {
    check(clEnqueueReadBuffer(queue(), buffer, CL_TRUE, offset, room.size(), room.data(), 0, nullptr, nullptr));
  }

  void expect_fill(FillBy way, cl_mem buffer, std::size_t size, const Bytes& pattern) {
    checking("FILL-01");
    const std::array guard_offsets{std::size_t{0}, guard.size() + size};
    for (const auto at : guard_offsets)
      check(clEnqueueWriteBuffer(queue(), buffer, CL_TRUE, at, guard.size(), guard.data(), 0, nullptr, nullptr));
    fill_buffer(compute(), way, buffer, pattern, guard.size(), size);

    checking("FILL-02");
    Bytes seen(guard.size());
    for (const auto at : guard_offsets) {
      read_into(seen, buffer, at);
      EXPECT_BYTES(seen, guard) << ", beside a fill of " << size;
    }
    checking("FILL-01");
    Bytes expected = repeated(pattern, std::size_t{4} << 20);
    for (std::size_t at = 0; at < size; at += expected.size()) {
      expected.resize(std::min(expected.size(), size - at));
      seen.resize(expected.size());
      read_into(seen, buffer, guard.size() + at);
      ASSERT_BYTES(seen, expected) << ", in the part from " << at << " of a fill of " << size;
    }
  }

  const Bytes guard = noise(16, Seed::third);
};

// One buffer serves each size, because on a CPU most of the time goes into first touching it.
CLGL_TEST_P(LargeFill, ReachesEachByte, both_fills("FILL-01", "FILL-02"), isolated(), time_limit(180)) {
  const std::array sizes{two_gib - 16, two_gib, two_gib + 4112};
  const std::size_t total = sizes.back() + 2 * guard.size();
  if (info<cl_ulong>(device(), CL_DEVICE_MAX_MEM_ALLOC_SIZE) < total) skip("the device cannot allocate over 2 GiB");
  const auto buffer = make_buffer(total);
  for (std::size_t i = 0; i < sizes.size(); ++i) expect_fill(param, buffer, sizes[i], noise(16, nth_seed(i)));
}

}  // namespace clgl
