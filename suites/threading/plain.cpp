// OpenCL from many threads at once, without GL.

#include "fixture/test.hpp"
#include "support/callbacks.hpp"
#include "support/events.hpp"
#include "support/slow_cl.hpp"
#include "support/threads.hpp"

namespace clgl {

struct Threads : ClTest {
  static constexpr std::size_t threads = 4;
  static constexpr std::size_t rounds = 50;

  // The context and its program are made before any thread asks for them.
  void prepare() override { compute().read_by_kernel(make_buffer(content)); }

  const Bytes content = noise(256);
};

CLGL_TEST(Threads, GetTheSameAnswers, covers("THR-01")) {
  const auto buffer = make_buffer(content);
  const auto ask = [&] {
    return fmt::format("{} {} {} {}", cl::platforms().size(), cl::info_text(platform(), CL_PLATFORM_VERSION),
                       cl::info_text(device(), CL_DEVICE_EXTENSIONS), size_of(buffer));
  };
  const std::string alone = ask();
  on_threads(threads, [&](std::size_t) {
    for (std::size_t round = 0; round < rounds; ++round) ASSERT_EQ(ask(), alone);
  });
}

CLGL_TEST(Threads, MakeContextsAndQueues, covers("THR-02")) {
  on_threads(threads, [&](std::size_t) {
    const Compute own(device(), platform_properties());
    for (int round = 0; round < 5; ++round) EXPECT_BYTES(own.read(own.make_buffer(content), own.make_queue()), content);
  });
}

CLGL_TEST(Threads, MakeBuffersInOneContext, covers("THR-03")) {
  on_threads(threads, [&](std::size_t thread) {
    const auto own_queue = compute().make_queue();
    for (std::size_t round = 0; round < rounds; ++round) {
      const Bytes own = noise(256, nth_seed(thread * rounds + round));
      ASSERT_BYTES(compute().read(make_buffer(own), own_queue), own);
    }
  });
}

CLGL_TEST(Threads, CountOneHandleRightly, covers("THR-04")) {
  auto buffer = make_buffer(content);
  Callbacks callbacks;
  callbacks.on_deletion(buffer);
  on_threads(threads, [&](std::size_t) {
    for (int round = 0; round < 20000; ++round) cl::Memory::borrow(buffer);
  });
  ASSERT_TRUE(callbacks.so_far().empty()) << "the buffer was deleted while it was still retained";
  buffer = {};
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST(Threads, EnqueueOnOneQueue, covers("THR-05")) {
  const auto buffer = make_buffer(content);
  const auto kernel = compute().add_kernel(buffer, 1);
  on_threads(threads, [&](std::size_t) {
    for (std::size_t round = 0; round < rounds; ++round) cl::launch(queue(), kernel, content.size());
  });
  EXPECT_BYTES(read(buffer), plus(content, threads * rounds));
}

CLGL_TEST(Threads, PassABufferOnByEvents, covers("THR-06")) {
  const auto source = make_buffer(content);
  const auto buffer = make_buffer(Bytes(content.size()));
  wait_for(compute().add_by_kernel(buffer, 0));
  // The first command comes late, and overwrites the work of any that did not wait for it.
  const SlowCl slow(compute());
  slow.occupy(queue());
  cl::Event last = compute().copy_by_kernel(source, buffer);
  check(clFlush(queue()));
  std::mutex turn;
  on_threads(threads, [&](std::size_t) {
    const auto own_queue = compute().make_queue();
    for (std::size_t round = 0; round < rounds; ++round) {
      const std::lock_guard lock(turn);
      last = compute().add_by_kernel(buffer, 1, own_queue, {last.address(), 1});
      check(clFlush(own_queue));
    }
  });
  wait_for(last);
  EXPECT_BYTES(read(buffer), plus(content, threads * rounds));
}

CLGL_TEST(Threads, BuildTheirOwnPrograms, covers("THR-07"), time_limit(120)) {
  on_threads(threads, [&](std::size_t thread) {
    const auto source =
        fmt::format("kernel void add(global uchar* bytes) {{ bytes[get_global_id(0)] += {}; }}", thread + 1);
    const auto buffer = make_buffer(content);
    const auto own_queue = compute().make_queue();
    cl::launch(own_queue, cl::make_kernel(cl::build_program(context(), source), "add", buffer), content.size());
    EXPECT_BYTES(compute().read(buffer, own_queue), plus(content, thread + 1));
  });
}

CLGL_TEST(Threads, SetArgumentsOfTheirOwnKernels, covers("THR-08")) {
  on_threads(threads, [&](std::size_t thread) {
    const auto buffer = make_buffer(content);
    const auto own_queue = compute().make_queue();
    for (std::size_t round = 0; round < rounds; ++round)
      compute().add_by_kernel(buffer, static_cast<cl_uchar>(thread + 1), own_queue);
    EXPECT_BYTES(compute().read(buffer, own_queue), plus(content, rounds * (thread + 1)));
  });
}

CLGL_TEST(Threads, DropBuffersThatTheirCommandsNeed, covers("HND-24"), cites("THR-03", "THR-08"),
          needs(need::cl(1, 1))) {
  on_threads(threads, [&](std::size_t thread) {
    const Bytes own = noise(4096, nth_seed(thread));
    const auto buffer = make_buffer(own);
    const auto own_queue = compute().make_queue();
    for (std::size_t round = 0; round < rounds; ++round) {
      auto dropped = make_buffer(own.size());
      check(clEnqueueCopyBuffer(own_queue, buffer, dropped, 0, 0, own.size(), 0, nullptr, nullptr));
      compute().add_by_kernel(dropped, 1, own_queue);
      check(clEnqueueCopyBuffer(own_queue, dropped, buffer, 0, 0, own.size(), 0, nullptr, nullptr));
      dropped = {};
      ASSERT_BYTES(compute().read(buffer, own_queue), plus(own, round + 1));
    }
  });
}

CLGL_TEST(Threads, SetArgumentsOfOneKernel, observes("THR-09"), may_hang()) {
  const auto buffer = make_buffer(content);
  const auto kernel = compute().add_kernel(buffer, 1);
  on_threads(threads, [&](std::size_t) {
    for (int round = 0; round < 2000; ++round) cl::set_argument(kernel, 1, cl_uchar{1});
  });
  cl::launch(queue(), kernel, content.size());
  EXPECT_BYTES(read(buffer), plus(content, 1));
}

CLGL_TEST(Threads, AreWokenByAUserEvent, covers("THR-10")) {
  const auto buffer = make_buffer(content);
  const Gate gate(context());
  const auto added = compute().add_by_kernel(buffer, 1, queue(), {gate.address(), 1});
  on_threads(threads, [&](std::size_t) {
    wait_for(added);
    EXPECT_TRUE(gate.is_open()) << "a wait ended before the user event was set";
  });
  EXPECT_BYTES(read(buffer), plus(content, 1));
}

CLGL_TEST(Threads, BlockInACallback, observes("THR-11"), may_hang()) {
  struct Inside {
    cl::Queue queue;
    std::promise<cl_int> status;
  } inside{compute().make_queue()};
  const auto added = compute().add_by_kernel(make_buffer(content), 1);
  const auto finish_queue = [](cl_event, cl_int, void* data) {
    auto& [other_queue, status] = *static_cast<Inside*>(data);
    status.set_value(clFinish(other_queue));
  };
  check(clSetEventCallback(added, CL_COMPLETE, finish_queue, &inside));
  finish();
  observe("clFinish gave " + cl::error_name(inside.status.get_future().get()));
}

}  // namespace clgl
