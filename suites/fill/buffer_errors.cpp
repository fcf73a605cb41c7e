// What clEnqueueFillBuffer must refuse.

#include "fill/fill_test.hpp"

namespace clgl {

struct FillBufferErrors : ClTest {
  cl_int fill(cl_mem target, std::size_t pattern_size, std::size_t offset, std::size_t size) {
    return clEnqueueFillBuffer(queue(), target, pattern.data(), pattern_size, offset, size, 0, nullptr, nullptr);
  }

  cl_int fill_after(cl_uint count, const cl_event* events) {
    return clEnqueueFillBuffer(queue(), buffer(), pattern.data(), 4, 0, 64, count, events, nullptr);
  }

  // 1536 is a multiple of each pattern size that is tried, so that only one thing is wrong at a time.
  cl::Memory buffer() { return make_buffer(1536); }
  const Bytes pattern = noise(256);
};

CLGL_TEST(FillBufferErrors, NullQueue, covers("FILL-08")) {
  EXPECT_CL_ERROR(clEnqueueFillBuffer(nullptr, buffer(), pattern.data(), 4, 0, 64, 0, nullptr, nullptr),
                  CL_INVALID_COMMAND_QUEUE);
}

CLGL_TEST(FillBufferErrors, NullBuffer, covers("FILL-09")) {
  EXPECT_CL_ERROR(fill(nullptr, 4, 0, 64), CL_INVALID_MEM_OBJECT);
}

// Only a null handle has to be detected, and an unchecked one may ruin the process.
CLGL_TEST(FillBufferErrors, ImageForABuffer, observes("HND-20"), cites("FILL-09"),
          needs(need::images(), need::cl(1, 2)), isolated()) {
  const auto image = make_image(compute(), CL_MEM_OBJECT_IMAGE2D, noise(format_named("rgba8"), {16, 16}));
  observe(fill(image, 4, 0, 64));
}

CLGL_TEST(FillBufferErrors, BufferOfAnotherContext, covers("FILL-10"), may_corrupt()) {
  const Compute& other = session().second_plain();
  EXPECT_CL_ERROR(fill(other.make_buffer(64), 4, 0, 64), CL_INVALID_CONTEXT);
}

CLGL_TEST(FillBufferErrors, EventOfAnotherContext, covers("FILL-10"), may_corrupt()) {
  const Compute& other = session().second_plain();
  const auto event = created(clCreateUserEvent(other.context(), errcode()));
  check(clSetUserEventStatus(event, CL_COMPLETE));
  EXPECT_CL_ERROR(fill_after(1, event.address()), CL_INVALID_CONTEXT);
}

CLGL_TEST(FillBufferErrors, RangePastTheEnd, covers("FILL-11"), may_corrupt()) {
  EXPECT_CL_ERROR(fill(buffer(), 4, 0, 1540), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(buffer(), 4, 1532, 8), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(buffer(), 4, 1540, 4), CL_INVALID_VALUE);
}

CLGL_TEST(FillBufferErrors, RangeThatWrapsAround, covers("FILL-11"), may_corrupt()) {
  EXPECT_CL_ERROR(fill(buffer(), 4, SIZE_MAX - 3, 8), CL_INVALID_VALUE);
}

CLGL_TEST(FillBufferErrors, NullPattern, covers("FILL-12")) {
  EXPECT_CL_ERROR(clEnqueueFillBuffer(queue(), buffer(), nullptr, 4, 0, 64, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

CLGL_TEST_P(FillBufferErrors, PatternSize, numbers({0, 3, 12, 96, 256}), covers("FILL-13")) {
  EXPECT_CL_ERROR(fill(buffer(), param, 0, 1536), CL_INVALID_VALUE);
}

CLGL_TEST_P(FillBufferErrors, RaggedOffset, numbers({2, 16, 128}), covers("FILL-14")) {
  EXPECT_CL_ERROR(fill(buffer(), param, param / 2, 256), CL_INVALID_VALUE);
}

CLGL_TEST_P(FillBufferErrors, RaggedSize, numbers({2, 16, 128}), covers("FILL-15")) {
  EXPECT_CL_ERROR(fill(buffer(), param, 0, 256 + param / 2), CL_INVALID_VALUE);
}

CLGL_TEST(FillBufferErrors, MalformedWaitList, covers("FILL-16")) {
  const auto done = fill_buffer(compute(), FillBy::native, buffer(), noise(4), 0, 64);
  EXPECT_CL_ERROR(fill_after(1, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_CL_ERROR(fill_after(0, done.address()), CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST(FillBufferErrors, NullEvent, covers("FILL-16")) {
  EXPECT_CL_ERROR(fill_after(1, cl::Event().address()), CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST(FillBufferErrors, MisalignedSubBuffer, covers("FILL-17")) {
  const cl_buffer_region region{4, 64};
  const auto parent = buffer();
  const auto part =
      cl::Memory::adopt(clCreateSubBuffer(parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, errcode()));
  if (cl::last_errcode() == CL_MISALIGNED_SUB_BUFFER_OFFSET) skip("the driver makes no misaligned sub-buffer");
  check(cl::last_errcode());
  EXPECT_CL_ERROR(fill(part, 4, 0, 64), CL_MISALIGNED_SUB_BUFFER_OFFSET);
}

CLGL_TEST(FillBufferErrors, ImmutableBuffer, covers("FILL-37")) {
  constexpr cl_mem_flags mem_immutable_ext = 1 << 6;
  EXPECT_CL_ERROR(fill(make_buffer(pattern, mem_immutable_ext), 4, 0, 64), CL_INVALID_OPERATION);
}

CLGL_TEST(FillBufferErrors, LeaveNoEventAndNoChange, covers("FILL-38", "FILL-13")) {
  const auto target = make_buffer(pattern);
  cl_event event = nullptr;
  checking("FILL-13");
  EXPECT_CL_ERROR(clEnqueueFillBuffer(queue(), target, pattern.data(), 3, 0, 96, 0, nullptr, &event), CL_INVALID_VALUE);
  checking("FILL-38");
  notes::in_c(event == nullptr, "$event == NULL");
  EXPECT_FALSE(event);
  EXPECT_BYTES(read(target), pattern);
}

CLGL_TEST(FillBufferErrors, AreTheFallbacksToo, cites("FILL-11", "FILL-13", "FILL-14", "FILL-15")) {
  const auto code_of = [this](std::size_t pattern_size, std::size_t offset, std::size_t size) {
    try {
      fill_buffer(compute(), FillBy::kernel, buffer(), noise(pattern_size), offset, size);
      return CL_SUCCESS;
    } catch (const cl::Error& error) {
      return error.code();
    }
  };
  for (const cl_int code : {code_of(0, 0, 64), code_of(3, 0, 96), code_of(256, 0, 256), code_of(4, 2, 64),
                            code_of(4, 0, 66), code_of(4, 1532, 8), code_of(4, SIZE_MAX - 3, 8)}) {
    EXPECT_EQ(code, CL_INVALID_VALUE) << code_names("the fallback's answer");
  }
}

}  // namespace clgl
