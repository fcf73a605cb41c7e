// Retaining and releasing each kind of object.

#include "fixture/test.hpp"
#include "support/callbacks.hpp"
#include "support/events.hpp"

namespace clgl {
namespace {

constexpr std::string_view smallest_program = "kernel void mark(global uchar* byte) { *byte = 1; }";

// `use` must work after each release but the last.
template <class Raw, class Use>
void expect_to_outlast_its_retains(cl::Handle<Raw> handle, Use use) {
  constexpr int retains = 3;
  Raw raw = handle.give_up();  // after a failure it must not be released again
  const auto [retain, release] = cl::counting(raw);
  for (int i = 0; i < retains; ++i) ASSERT_CL_SUCCESS(retain(raw));
  for (int i = 0; i < retains; ++i) {
    ASSERT_CL_SUCCESS(release(raw));
    use(raw);
  }
  EXPECT_CL_SUCCESS(release(raw));
}

using Check = void (*)();

template <class Raw, cl_int code>
void expect_null_is_refused() {
  EXPECT_CL_ERROR(cl::counting(Raw{}).retain(nullptr), code);
  EXPECT_CL_ERROR(cl::counting(Raw{}).release(nullptr), code);
}

Cases<Check> null_handles() {
  return {{"context", expect_null_is_refused<cl_context, CL_INVALID_CONTEXT>, covers("HND-12")},
          {"queue", expect_null_is_refused<cl_command_queue, CL_INVALID_COMMAND_QUEUE>, covers("HND-13")},
          {"memory", expect_null_is_refused<cl_mem, CL_INVALID_MEM_OBJECT>, covers("HND-14")},
          {"program", expect_null_is_refused<cl_program, CL_INVALID_PROGRAM>, covers("HND-15")},
          {"kernel", expect_null_is_refused<cl_kernel, CL_INVALID_KERNEL>, covers("HND-16")},
          {"event", expect_null_is_refused<cl_event, CL_INVALID_EVENT>, covers("HND-17")},
          {"sampler", expect_null_is_refused<cl_sampler, CL_INVALID_SAMPLER>, covers("HND-18")},
          {"device", expect_null_is_refused<cl_device_id, CL_INVALID_DEVICE>, covers("HND-19")}};
}

}  // namespace

using Counting = ClTest;

CLGL_TEST(Counting, OneReleaseDeletesANewObject, covers("HND-01"), needs(need::cl(1, 1))) {
  auto buffer = make_buffer(64);
  Callbacks callbacks;
  callbacks.on_deletion(buffer);
  ASSERT_CL_SUCCESS(clReleaseMemObject(buffer.give_up()));
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST(Counting, ExactCounts, observes("HND-02")) {
  const auto fresh = make_context(device(), platform_properties());
  observe(fmt::format("a new context has {}", info<cl_uint>(fresh, CL_CONTEXT_REFERENCE_COUNT)));
  const auto buffer = created(clCreateBuffer(fresh, CL_MEM_READ_WRITE, 64, nullptr, errcode()));
  observe(fmt::format("with a buffer it has {}", info<cl_uint>(fresh, CL_CONTEXT_REFERENCE_COUNT)));
  observe(fmt::format("the buffer has {}", info<cl_uint>(buffer, CL_MEM_REFERENCE_COUNT)));
}

CLGL_TEST(Counting, Context, covers("HND-03")) {
  expect_to_outlast_its_retains(make_context(device(), platform_properties()), [](cl_context kept) {
    EXPECT_CL_SUCCESS(clCreateBuffer(kept, CL_MEM_READ_WRITE, 64, nullptr, errcode()));
  });
}

CLGL_TEST(Counting, Queue, covers("HND-04")) {
  expect_to_outlast_its_retains(compute().make_queue(), [this](cl_command_queue kept) {
    EXPECT_BYTES(compute().read(make_buffer(noise(64)), kept), noise(64));
  });
}

CLGL_TEST(Counting, Memory, covers("HND-05"), needs(need::cl(1, 1))) {
  auto buffer = make_buffer(noise(64));
  Callbacks callbacks;
  callbacks.on_deletion(buffer);
  expect_to_outlast_its_retains(std::move(buffer), [&](cl_mem kept) {
    if (!callbacks.so_far().empty()) throw std::runtime_error("a buffer was deleted while it was still retained");
    EXPECT_BYTES(read(kept), noise(64));
  });
  EXPECT_EQ(callbacks.await(1).size(), 1U);
}

CLGL_TEST(Counting, Program, covers("HND-06")) {
  expect_to_outlast_its_retains(cl::build_program(context(), smallest_program),
                                [](cl_program kept) { EXPECT_CL_SUCCESS(clCreateKernel(kept, "mark", errcode())); });
}

CLGL_TEST(Counting, Kernel, covers("HND-07")) {
  const auto buffer = make_buffer(noise(64));
  expect_to_outlast_its_retains(compute().add_kernel(buffer, 1),
                                [this](cl_kernel kept) { cl::launch(queue(), kept, 64); });
  EXPECT_BYTES(read(buffer), plus(noise(64), 3));
}

CLGL_TEST(Counting, Event, covers("HND-08")) {
  auto event = compute().add_by_kernel(make_buffer(noise(64)), 1);
  wait_for(event);
  expect_to_outlast_its_retains(std::move(event),
                                [](cl_event kept) { EXPECT_EQ(status_of(kept), CL_COMPLETE) << status_names(); });
}

CLGL_TEST(Counting, Sampler, covers("HND-09"), needs(need::images())) {
  expect_to_outlast_its_retains(
      created(clCreateSampler(context(), CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, errcode())),
      [](cl_sampler kept) {
        EXPECT_EQ(info<cl_addressing_mode>(kept, CL_SAMPLER_ADDRESSING_MODE), cl_addressing_mode{CL_ADDRESS_REPEAT})
            << cl_names("CL_SAMPLER_ADDRESSING_MODE");
      });
}

CLGL_TEST(Counting, LeavesARootDeviceAlone, covers("HND-10")) {
  const auto count = [this] { return info<cl_uint>(device(), CL_DEVICE_REFERENCE_COUNT); };
  const cl_uint before = count();
  EXPECT_CL_SUCCESS(clRetainDevice(device()));
  EXPECT_EQ(count(), before);
  EXPECT_CL_SUCCESS(clReleaseDevice(device()));
  EXPECT_EQ(count(), before);
}

CLGL_TEST(Counting, SubDevice, covers("HND-11")) {
  const auto offered = cl::info_list<cl_device_partition_property>(device(), CL_DEVICE_PARTITION_PROPERTIES);
  if (!contains(offered, CL_DEVICE_PARTITION_BY_COUNTS)) skip("the device cannot be partitioned by counts");
  const std::array<cl_device_partition_property, 4> one_unit{CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                             CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  cl::Handle<cl_device_id> part;
  ASSERT_CL_SUCCESS(clCreateSubDevices(device(), one_unit.data(), 1, part.receive(), nullptr));
  expect_to_outlast_its_retains(std::move(part), [this](cl_device_id kept) {
    EXPECT_EQ(info<cl_device_id>(kept, CL_DEVICE_PARENT_DEVICE), device());
  });
}

CLGL_TEST_P(Counting, RejectsNull, null_handles()) { param(); }

CLGL_TEST(Counting, HandleOfAnotherType, observes("HND-20"), may_hang()) {
  cl_uint count = 0;
  observe(clGetContextInfo(reinterpret_cast<cl_context>(make_buffer(64).get()), CL_CONTEXT_NUM_DEVICES, sizeof count,
                           &count, nullptr));
}

CLGL_TEST(Counting, OneReleaseTooMany, observes("HND-21"), may_hang(), isolated()) {
  cl_mem buffer = make_buffer(64).give_up();
  check(clReleaseMemObject(buffer));
  observe(clReleaseMemObject(buffer));
}

}  // namespace clgl
