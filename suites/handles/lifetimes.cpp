// An object lasts for as long as something needs it.

#include "fixture/test.hpp"
#include "support/callbacks.hpp"
#include "support/events.hpp"
#include "support/slow_cl.hpp"

namespace clgl {
namespace {

void expect_newest_first(const Callbacks& callbacks) {
  notes::in_c(callbacks.await(3) == std::vector{3, 2, 1},
              "$calls == 3 && callback_order[0] == 3 && callback_order[1] == 2 && callback_order[2] == 1");
  EXPECT_EQ(callbacks.await(3), (std::vector{3, 2, 1}));
}

}  // namespace

struct Lifetime : ClTest {
  static Traits traits() { return needs(need::cl(1, 1)); }

  // Takes the place of whatever a driver has freed too early.
  void churn() {
    for (int i = 0; i < 8; ++i) make_buffer(noise(content.size(), Seed::third));
  }

  const Bytes content = noise(1024);
};

CLGL_TEST(Lifetime, QueueAndBufferOutliveTheirContext, covers("HND-22")) {
  auto owner = make_context(device(), platform_properties());
  const auto own_queue = created(clCreateCommandQueue(owner, device(), 0, errcode()));
  const auto buffer = created(clCreateBuffer(owner, CL_MEM_READ_WRITE, content.size(), nullptr, errcode()));
  ASSERT_CL_SUCCESS(clReleaseContext(owner.give_up()));
  ASSERT_CL_SUCCESS(
      clEnqueueWriteBuffer(own_queue, buffer, CL_TRUE, 0, content.size(), content.data(), 0, nullptr, nullptr));
  EXPECT_BYTES(compute().read(buffer, own_queue), content);
}

CLGL_TEST(Lifetime, CommandsOutliveTheirQueue, covers("HND-23")) {
  const auto buffer = make_buffer(content);
  auto own_queue = compute().make_queue();
  const auto kernel = compute().add_kernel(buffer, 1);
  const SlowCl slow(compute());
  slow.occupy(own_queue);
  const auto added = cl::launch(own_queue, kernel, content.size());
  ASSERT_CL_SUCCESS(clReleaseCommandQueue(own_queue.give_up()));
  // A wait would flush by itself, but a command of another queue relies on the release for that.
  wait_for(compute().add_by_kernel(buffer, 0, queue(), {added.address(), 1}));
  EXPECT_BYTES(read(buffer), plus(content, 1));
}

CLGL_TEST(Lifetime, BufferLastsForItsCommands, covers("HND-24")) {
  auto source = make_buffer(content);
  const auto copy = make_buffer(content.size());
  const SlowCl slow(compute());
  slow.occupy(queue());
  check(clEnqueueCopyBuffer(queue(), source, copy, 0, 0, content.size(), 0, nullptr, nullptr));
  ASSERT_CL_SUCCESS(clReleaseMemObject(source.give_up()));
  churn();
  EXPECT_BYTES(read(copy), content);
}

CLGL_TEST(Lifetime, SubBufferOutlivesItsParent, covers("HND-25")) {
  auto parent = make_buffer(content);
  const cl_buffer_region region{0, 256};
  const auto part =
      created(clCreateSubBuffer(parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, errcode()));
  ASSERT_CL_SUCCESS(clReleaseMemObject(parent.give_up()));
  churn();
  EXPECT_BYTES(read(part), slice(content, 0, 256));
}

CLGL_TEST(Lifetime, KernelOutlivesItsProgram, covers("HND-26")) {
  const auto buffer = make_buffer(content);
  auto program =
      cl::build_program(context(), "kernel void increment(global uchar* bytes) { ++bytes[get_global_id(0)]; }");
  const auto kernel = cl::make_kernel(program, "increment", buffer);
  ASSERT_CL_SUCCESS(clReleaseProgram(program.give_up()));
  cl::launch(queue(), kernel, content.size());
  EXPECT_BYTES(read(buffer), plus(content, 1));
}

CLGL_TEST(Lifetime, KernelLastsForItsCommand, covers("HND-27")) {
  const auto buffer = make_buffer(content);
  auto kernel = compute().add_kernel(buffer, 1);
  const SlowCl slow(compute());
  slow.occupy(queue());
  cl::launch(queue(), kernel, content.size());
  ASSERT_CL_SUCCESS(clReleaseKernel(kernel.give_up()));
  EXPECT_BYTES(read(buffer), plus(content, 1));
}

// An event is the one object that may be released while a user event is unset.
CLGL_TEST(Lifetime, EventLastsForThoseThatWaitOnIt, covers("HND-28")) {
  const auto buffer = make_buffer(content);
  const auto second_queue = compute().make_queue();
  const Gate gate(context());
  auto first = compute().add_by_kernel(buffer, 1, queue(), {gate.address(), 1});
  check(clFlush(queue()));
  compute().add_by_kernel(buffer, 2, second_queue, {first.address(), 1});
  ASSERT_CL_SUCCESS(clReleaseEvent(first.give_up()));
  EXPECT_BYTES(compute().read(buffer, second_queue), plus(content, 3));
}

CLGL_TEST(Lifetime, MemoryCallbacksComeNewestFirst, covers("HND-29")) {
  auto buffer = make_buffer(content);
  Callbacks callbacks;
  for (const int number : {1, 2, 3}) callbacks.on_deletion(buffer, number);
  EXPECT_TRUE(callbacks.so_far().empty());
  buffer = {};
  expect_newest_first(callbacks);
}

CLGL_TEST(Lifetime, ContextCallbacksComeNewestFirst, covers("HND-30")) {
  auto owner = make_context(device(), platform_properties());
  Callbacks callbacks;
  for (const int number : {1, 2, 3}) callbacks.on_deletion(owner, number);
  EXPECT_TRUE(callbacks.so_far().empty());
  owner = {};
  expect_newest_first(callbacks);
}

}  // namespace clgl
