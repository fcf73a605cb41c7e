// Filling ordinary buffers.

#include "fill/fill_test.hpp"
#include "support/events.hpp"

namespace clgl {
namespace {

Cases<std::size_t> pattern_sizes() { return numbers({1, 2, 4, 8, 16, 32, 64, 128}); }

Cases<cl_mem_flags> buffer_flags() {
  return {{"read_only", CL_MEM_READ_ONLY},
          {"write_only", CL_MEM_WRITE_ONLY},
          {"alloc_host_ptr", CL_MEM_ALLOC_HOST_PTR},
          {"host_read_only", CL_MEM_HOST_READ_ONLY, needs(need::cl(1, 2))},
          {"host_no_access", CL_MEM_HOST_NO_ACCESS, needs(need::cl(1, 2))}};
}

}  // namespace

struct FillBuffer : ClTest {
  // Through a copy, which each flag allows.
  Bytes content_of(cl_mem buffer) {
    const auto copy = make_buffer(size_of(buffer));
    check(clEnqueueCopyBuffer(queue(), buffer, copy, 0, 0, size_of(buffer), 0, nullptr, nullptr));
    return read(copy);
  }

  const Bytes before = noise(4099);
};

CLGL_TEST_P(FillBuffer, RepeatsThePattern, cross(fill_ways("FILL-01"), pattern_sizes())) {
  const auto [way, pattern_size] = param;
  const Bytes pattern = noise(pattern_size, Seed::second);
  for (const std::size_t size : {pattern_size, 3 * pattern_size, 1031 * pattern_size, std::size_t{1} << 18}) {
    const auto buffer = make_buffer(noise(size));
    fill_buffer(compute(), way, buffer, pattern, 0, size);
    EXPECT_BYTES(read(buffer), repeated(pattern, size));
  }
}

CLGL_TEST_P(FillBuffer, LeavesTheRestAlone, cross(fill_ways("FILL-01", "FILL-02"), pattern_sizes())) {
  const auto [way, pattern_size] = param;
  const Bytes pattern = noise(pattern_size, Seed::second);
  for (const std::size_t first : {0, 1, 3, 7, 13}) {
    for (const std::size_t count :
         {std::size_t{1}, std::size_t{2}, std::size_t{17}, before.size() / pattern_size - first}) {
      checking("FILL-01");
      const auto buffer = make_buffer(before);
      fill_buffer(compute(), way, buffer, pattern, first * pattern_size, count * pattern_size);
      const Bytes seen = read(buffer);
      const Bytes filled = repeated(pattern, count * pattern_size);
      checking(slice(seen, first * pattern_size, filled.size()) == filled ? "FILL-02" : "FILL-01");
      ASSERT_BYTES(seen, overwritten(before, first * pattern_size, filled));
    }
  }
}

CLGL_TEST_P(FillBuffer, CopiesThePatternAtOnce, fill_ways("FILL-03"), needs(need::cl(1, 1))) {
  const auto buffer = make_buffer(before);
  Bytes pattern = noise(16, Seed::second);
  const Bytes expected = overwritten(before, 0, repeated(pattern, 4096));
  const Gate gate(context());
  fill_buffer(compute(), param, buffer, pattern, 0, 4096, {gate.address(), 1});
  std::fill(pattern.begin(), pattern.end(), std::byte{0});
  EXPECT_BYTES(read(buffer), expected);
}

CLGL_TEST_P(FillBuffer, IgnoresAccessFlags, cross(fill_ways("FILL-04"), buffer_flags())) {
  const auto buffer = make_buffer(before, param.second);
  const Bytes pattern = noise(4, Seed::second);
  fill_buffer(compute(), param.first, buffer, pattern, 12, 4000);
  EXPECT_BYTES(content_of(buffer), overwritten(before, 12, repeated(pattern, 4000)));
}

CLGL_TEST_P(FillBuffer, FillsTheHostsOwnMemory, fill_ways("FILL-01", "FILL-02")) {
  Bytes storage = before;
  const auto buffer =
      created(clCreateBuffer(context(), CL_MEM_USE_HOST_PTR, storage.size(), storage.data(), errcode()));
  const Bytes pattern = noise(2, Seed::second);
  fill_buffer(compute(), param, buffer, pattern, 6, 4000);
  const Bytes seen = read(buffer);
  if (slice(seen, 6, 4000) == repeated(pattern, 4000)) checking("FILL-02");
  EXPECT_BYTES(seen, overwritten(before, 6, repeated(pattern, 4000)));
}

CLGL_TEST_P(FillBuffer, CountsFromASubBuffersStart, fill_ways("FILL-05")) {
  const cl_buffer_region region{info<cl_uint>(device(), CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 512};
  const Bytes whole = noise(region.origin + 1024);
  const auto parent = make_buffer(whole);
  const auto part =
      created(clCreateSubBuffer(parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, errcode()));
  const Bytes pattern = noise(8, Seed::second);
  fill_buffer(compute(), param, part, pattern, 24, 400);
  EXPECT_BYTES(read(parent), overwritten(whole, region.origin + 24, repeated(pattern, 400)));
}

CLGL_TEST_P(FillBuffer, WaitsForItsWaitList, fill_ways("FILL-06"), needs(need::cl(1, 1))) {
  const auto buffer = make_buffer(before);
  wait_for(fill_buffer(compute(), param, buffer, noise(4), 0, 4096));  // so that no compiling delays the next
  {
    const Gate gate(context());
    wait_for(fill_buffer(compute(), param, buffer, noise(4), 0, 4096, {gate.address(), 1}));
    ASSERT_TRUE(gate.is_open()) << "the fill was done before its wait list";
  }

  // The write must wait as well as the event, so a copy that the fill waits for gets the old bytes.
  const Bytes old = read(buffer);
  const Bytes pattern = noise(4, Seed::second);
  const auto copy = make_buffer(old.size());
  const auto other_queue = compute().make_queue();
  const Gate gate(context());
  cl::Event copied;
  check(clEnqueueCopyBuffer(other_queue, buffer, copy, 0, 0, old.size(), 1, gate.address(), copied.receive()));
  check(clFlush(other_queue));
  wait_for(fill_buffer(compute(), param, buffer, pattern, 0, 4096, {copied.address(), 1}));
  EXPECT_BYTES(compute().read(copy, other_queue), old) << ", in a copy that the fill had to wait for";
  EXPECT_BYTES(read(buffer), overwritten(old, 0, repeated(pattern, 4096)));
}

CLGL_TEST(FillBuffer, HasItsOwnEventType, covers("FILL-07")) {
  const auto done = fill_buffer(compute(), FillBy::native, make_buffer(64), noise(4), 0, 64);
  EXPECT_EQ(info<cl_command_type>(done, CL_EVENT_COMMAND_TYPE), cl_command_type{CL_COMMAND_FILL_BUFFER})
      << cl_names("CL_EVENT_COMMAND_TYPE");
}

CLGL_TEST(FillBuffer, OfNoBytes, observes("FILL-18"), may_hang()) {
  const auto buffer = make_buffer(before);
  observe(clEnqueueFillBuffer(queue(), buffer, before.data(), 4, 0, 0, 0, nullptr, nullptr));
  EXPECT_BYTES(read(buffer), before);
}

}  // namespace clgl
