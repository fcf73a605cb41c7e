// Each mistake that the driver names: its one line, and its error if the specification has one.
#include <gmock/gmock.h>

#include "session.hpp"

namespace clgl::reference::tests {
namespace {

auto one_line_with(const std::string& text) {
  return testing::AllOf(testing::MatchesRegex("clgl reference: [^\n]*\n"), testing::HasSubstr(text));
}

class Mistake : public Session {
 protected:
  std::string refusal_of(cl_context_properties context_handle, cl_context_properties display_handle) const {
    return stderr_of(
        [&] { EXPECT_EQ(try_context(context_handle, display_handle), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR); });
  }

  const Bytes bytes = random_bytes(64, 1);
};

TEST_F(Mistake, AddressOfTheContext) {
  EXPECT_THAT(refusal_of(address_of(current_gl.context), current_gl.display),
              testing::AllOf(one_line_with("is the address of a pointer"), one_line_with("CL_GL_CONTEXT_KHR")));
}

TEST_F(Mistake, AddressOfTheDisplay) {
  EXPECT_THAT(refusal_of(current_gl.context, address_of(current_gl.display)),
              testing::AllOf(one_line_with("is the address of a pointer"), one_line_with("_DISPLAY_KHR")));
}

TEST_F(Mistake, TruncatedHandles) {
  const auto context_bits = static_cast<cl_uint>(current_gl.context);
  const auto display_bits = static_cast<cl_int>(current_gl.display);
  if (context_bits == current_gl.context || display_bits == current_gl.display) GTEST_SKIP() << "handles fit 32 bits";
  EXPECT_THAT(refusal_of(context_bits, current_gl.display), one_line_with("truncated"));
  EXPECT_THAT(refusal_of(current_gl.context, display_bits), one_line_with("truncated"));
}

TEST_F(Mistake, WildHandles) {
  const Bytes noise = random_bytes(8192, 2);
  for (auto wild : {reinterpret_cast<cl_context_properties>(noise.data()), INTPTR_MIN, INTPTR_MAX}) {
    EXPECT_THAT(refusal_of(wild, current_gl.display), one_line_with("is not a live"));
    EXPECT_THAT(refusal_of(current_gl.context, wild), one_line_with("is not a live"));
  }
}

TEST_F(Mistake, ContextWithoutDisplay) {
  EXPECT_THAT(refusal_of(current_gl.context, 0), one_line_with("without its display"));
}

TEST_F(Mistake, ContextOfAnotherDisplay) {
  if (!current_gl.other_display) GTEST_SKIP() << "this window system has one display";
  EXPECT_THAT(refusal_of(current_gl.context, current_gl.other_display), one_line_with("another X display"));
}

TEST_F(Mistake, CommandOnAnObjectThatIsNotAcquired) {
  cl_mem shared = share_buffer(make_gl_buffer(bytes));
  const auto write = [&] { clEnqueueWriteBuffer(queue, shared, CL_TRUE, 0, 4, bytes.data(), 0, nullptr, nullptr); };
  EXPECT_THAT(stderr_of(write), one_line_with("clEnqueueWriteBuffer uses GL buffer"));
  ASSERT_EQ(acquire(shared), CL_SUCCESS);
  EXPECT_EQ(stderr_of(write), "");
  ASSERT_EQ(release(shared), CL_SUCCESS);
  EXPECT_THAT(stderr_of(write), one_line_with("which is not acquired"));
}

TEST_F(Mistake, CommandOnASubBufferThatIsNotAcquired) {
  const cl_buffer_region region{0, 16};
  cl_mem shared = share_buffer(make_gl_buffer(bytes));
  cl_mem part = keep(clCreateSubBuffer(shared, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
  EXPECT_THAT(stderr_of([&] { clEnqueueWriteBuffer(queue, part, CL_TRUE, 0, 4, bytes.data(), 0, nullptr, nullptr); }),
              one_line_with("which is not acquired"));
}

TEST_F(Mistake, KernelOnAnObjectThatIsNotAcquired) {
  const char* source = "kernel void clear(global int* a) { a[0] = 0; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), CL_SUCCESS);
  cl_kernel kernel = clCreateKernel(program, "clear", nullptr);
  cl_mem shared = share_buffer(make_gl_buffer(bytes));
  cl_mem plain = keep(clCreateBuffer(context, CL_MEM_READ_WRITE, 4, nullptr, nullptr));
  const auto launch = [&] { EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_SUCCESS); };
  clSetKernelArg(kernel, 0, sizeof shared, &shared);
  EXPECT_THAT(stderr_of(launch), one_line_with("which is not acquired"));
  clSetKernelArg(kernel, 0, sizeof plain, &plain);
  EXPECT_EQ(stderr_of(launch), "");
  clFinish(queue);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}

TEST_F(Mistake, ReleaseWithoutAcquireLeavesGlAlone) {
  const GLuint buffer = make_gl_buffer(bytes);
  cl_mem shared = share_buffer(buffer);
  EXPECT_THAT(stderr_of([&] { release(shared); }), one_line_with("released without having been acquired"));
  EXPECT_EQ(gl_buffer_bytes(buffer, bytes.size()), bytes);
}

TEST_F(Mistake, SecondAcquire) {
  cl_mem shared = share_buffer(make_gl_buffer(bytes));
  ASSERT_EQ(acquire(shared), CL_SUCCESS);
  EXPECT_THAT(stderr_of([&] { acquire(shared); }), one_line_with("acquired a second time"));
  EXPECT_EQ(release(shared), CL_SUCCESS);
}

TEST_F(Mistake, DeletedWhileShared) {
  const GLuint buffer = make_gl_buffer(bytes);
  cl_mem shared = share_buffer(buffer);
  glDeleteBuffers(1, &buffer);
  EXPECT_THAT(stderr_of([&] { EXPECT_EQ(acquire(shared), CL_INVALID_GL_OBJECT); }), one_line_with("was deleted"));
}

TEST_F(Mistake, ResizedWhileShared) {
  cl_mem shared = share_buffer(make_gl_buffer(bytes));
  glBufferData(GL_ARRAY_BUFFER, 4096, nullptr, GL_DYNAMIC_DRAW);
  EXPECT_THAT(stderr_of([&] { EXPECT_EQ(acquire(shared), CL_INVALID_GL_OBJECT); }), one_line_with("was resized"));
}

TEST_F(Mistake, DisplayClosedWhileShared) {
  if (!current_gl.close_display) GTEST_SKIP() << "this window system keeps a display while it is in use";
  const auto close_and_go_on = [&] {
    cl_mem shared = share_buffer(make_gl_buffer(bytes));
    current_gl.close_display();
    const cl_int status = acquire(shared);
    TearDown();
    std::_Exit(status == CL_INVALID_GL_OBJECT ? 0 : 1);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(close_and_go_on(), testing::ExitedWithCode(0), "the display was closed");
}

TEST_F(Mistake, ObjectOfAnotherContext) {
  cl_mem shared = share_buffer(make_gl_buffer(bytes));
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  SetUp();
  EXPECT_THAT(stderr_of([&] { EXPECT_EQ(acquire(shared), CL_INVALID_CONTEXT); }), one_line_with("another CL context"));
}

TEST_F(Mistake, WrongWindowSystems) {
  const auto refusal = [&](std::vector<cl_context_properties> list) {
    cl_int error = CL_SUCCESS;
    std::string line = stderr_of([&] { clCreateContext(list.data(), 1, &device, nullptr, nullptr, &error); });
    EXPECT_EQ(error, CL_INVALID_OPERATION);
    return line;
  };
  EXPECT_THAT(refusal({CL_GL_CONTEXT_KHR, 1, CL_WGL_HDC_KHR, 1, 0}), one_line_with("that this system lacks"));
  EXPECT_THAT(refusal({CL_GLX_DISPLAY_KHR, 1, CL_EGL_DISPLAY_KHR, 1, 0}), one_line_with("more than one window system"));
}

TEST_F(Mistake, IncompleteTexture) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  cl_int error = CL_SUCCESS;
  EXPECT_THAT(stderr_of([&] { clCreateFromGLTexture(context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture, &error); }),
              one_line_with("GL_TEXTURE_MIN_FILTER"));
  EXPECT_EQ(error, CL_INVALID_GL_OBJECT);
}

TEST_F(Mistake, FenceEventOutsideAnAcquire) {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  cl_event event = clCreateEventFromGLsyncKHR(context, fence, nullptr);
  glDeleteSync(fence);
  EXPECT_THAT(stderr_of([&] { EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, &event, nullptr), CL_INVALID_EVENT); }),
              one_line_with("only an acquire"));
  EXPECT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
  clReleaseEvent(event);
}

}  // namespace
}  // namespace clgl::reference::tests
