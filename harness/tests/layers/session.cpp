#include "session.hpp"

#include <cstdlib>
#include <random>

namespace clgl::reference::tests {

Bytes random_bytes(size_t count, unsigned seed) {
  std::mt19937 random(seed);
  Bytes bytes(count);
  for (unsigned char& byte : bytes) byte = static_cast<unsigned char>(random());
  return bytes;
}

std::string stderr_of(const std::function<void()>& action) {
  testing::internal::CaptureStderr();
  action();
  return testing::internal::GetCapturedStderr();
}

void Session::SetUp() {
  cl_platform_id platform = nullptr;
  ASSERT_EQ(clGetPlatformIDs(1, &platform, nullptr), CL_SUCCESS);
  char name[64] = "";
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, nullptr);
  if (std::getenv("CLGL_REFERENCE_PLATFORM")) {
    ASSERT_STREQ(name, "clgl reference");
  }
  ASSERT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr), CL_SUCCESS);
  cl_int error = CL_SUCCESS;
  context = create_context(current_gl.context, current_gl.display, &error);
  ASSERT_EQ(error, CL_SUCCESS);
  queue = clCreateCommandQueue(context, device, 0, &error);
  ASSERT_EQ(error, CL_SUCCESS);
}

void Session::TearDown() {
  EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
  if (queue) clFinish(queue);
  for (cl_mem memory : kept_) clReleaseMemObject(memory);
  if (queue) clReleaseCommandQueue(queue);
  if (context) clReleaseContext(context);
}

cl_context Session::create_context(cl_context_properties context_handle, cl_context_properties display_handle,
                                   cl_int* error) const {
  const cl_context_properties list[] = {CL_GL_CONTEXT_KHR, context_handle, current_gl.display_property, display_handle,
                                        0};
  return clCreateContext(list, 1, &device, nullptr, nullptr, error);
}

cl_int Session::try_context(cl_context_properties context_handle, cl_context_properties display_handle) const {
  cl_int error = CL_SUCCESS;
  if (cl_context made = create_context(context_handle, display_handle, &error)) clReleaseContext(made);
  return error;
}

GLuint Session::make_gl_buffer(const Bytes& bytes) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_DYNAMIC_DRAW);
  return buffer;
}

Bytes Session::gl_buffer_bytes(GLuint buffer, size_t count) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  const auto* mapped = static_cast<unsigned char*>(
      glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(count), GL_MAP_READ_BIT));
  Bytes bytes(mapped, mapped + count);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  return bytes;
}

cl_mem Session::share_buffer(GLuint buffer) {
  return keep(clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, buffer, nullptr));
}

cl_mem Session::keep(cl_mem memory) {
  if (memory) kept_.push_back(memory);
  return memory;
}

}  // namespace clgl::reference::tests
