// What the driver promises beyond the specification, which the suites therefore cannot ask for.
#include <array>
#include <thread>
#include <utility>

#include "session.hpp"

namespace clgl::reference::tests {
namespace {

struct Format {
  GLenum internal;
  GLenum layout;
  GLenum type;
  size_t size;
};

// Those in which a conversion would lose a bit pattern, and the commonest.
constexpr Format delicate_formats[] = {{GL_RGBA8_SNORM, GL_RGBA, GL_BYTE, 4},
                                       {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
                                       {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
                                       {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16},
                                       {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4}};

class Sharing : public Session {
 protected:
  // Writes random bytes in CL, and expects them back through a second image of the same GL object.
  void expect_bits_survive(const std::function<cl_mem()>& wrap, std::array<size_t, 3> region, size_t texel_size) {
    constexpr size_t origin[3] = {};
    const Bytes written = random_bytes(region[0] * region[1] * region[2] * texel_size, 3);
    Bytes read(written.size());
    cl_mem writer = keep(wrap());
    cl_mem reader = keep(wrap());
    ASSERT_EQ(acquire(writer), CL_SUCCESS);
    clEnqueueWriteImage(queue, writer, CL_FALSE, origin, region.data(), 0, 0, written.data(), 0, nullptr, nullptr);
    ASSERT_EQ(release(writer), CL_SUCCESS);
    ASSERT_EQ(acquire(reader), CL_SUCCESS);
    clEnqueueReadImage(queue, reader, CL_TRUE, origin, region.data(), 0, 0, read.data(), 0, nullptr, nullptr);
    ASSERT_EQ(release(reader), CL_SUCCESS);
    EXPECT_TRUE(read == written);
  }

  void expect_bits_survive_in(GLenum target, GLuint texture, std::array<size_t, 3> region, size_t texel_size) {
    expect_bits_survive([&] { return clCreateFromGLTexture(context, CL_MEM_READ_WRITE, target, 0, texture, nullptr); },
                        region, texel_size);
  }

  static GLuint bind_new_texture(GLenum target) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (target != GL_TEXTURE_BUFFER) glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return texture;
  }
};

TEST_F(Sharing, TexturesKeepEveryBitPattern) {
  for (const Format& format : delicate_formats) {
    SCOPED_TRACE(format.internal);
    for (GLenum target : {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D}) {
      const GLuint texture = bind_new_texture(target);
      glTexImage3D(target, 0, static_cast<GLint>(format.internal), 67, 33, 3, 0, format.layout, format.type, nullptr);
      expect_bits_survive_in(target, texture, {67, 33, 3}, format.size);
    }
  }
}

TEST_F(Sharing, LineTexturesKeepEveryBitPattern) {
  if (current_gl.es) GTEST_SKIP() << "GLES 3.0 has none";
  const GLuint array = bind_new_texture(GL_TEXTURE_1D_ARRAY);
  glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_RGBA16F, 67, 5, 0, GL_RGBA, GL_HALF_FLOAT, nullptr);
  expect_bits_survive_in(GL_TEXTURE_1D_ARRAY, array, {67, 5, 1}, 8);
  const GLuint texels = bind_new_texture(GL_TEXTURE_BUFFER);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA16F, make_gl_buffer(Bytes(67 * 8)));
  expect_bits_survive_in(GL_TEXTURE_BUFFER, texels, {67, 1, 1}, 8);
}

TEST_F(Sharing, RenderbuffersKeepEveryBitPattern) {
  for (const Format& format : delicate_formats) {
    SCOPED_TRACE(format.internal);
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, format.internal, 67, 33);
    if (glGetError() != GL_NO_ERROR && current_gl.es) continue;
    expect_bits_survive([&] { return clCreateFromGLRenderbuffer(context, CL_MEM_READ_WRITE, name, nullptr); },
                        {67, 33, 1}, format.size);
  }
}

TEST_F(Sharing, LeavesBindingsAndTheErrorFlagAlone) {
  const GLuint shared_buffer = make_gl_buffer(Bytes(64));
  const GLuint bound_buffer = make_gl_buffer(Bytes(64));
  glBindBuffer(GL_COPY_READ_BUFFER, bound_buffer);
  glEnable(0);
  cl_mem shared = share_buffer(shared_buffer);
  EXPECT_EQ(acquire(shared), CL_SUCCESS);
  EXPECT_EQ(release(shared), CL_SUCCESS);
  EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
  GLint bound = 0;
  glGetIntegerv(GL_COPY_READ_BUFFER, &bound);
  EXPECT_EQ(static_cast<GLuint>(bound), bound_buffer);
}

TEST_F(Sharing, AcquireCopiesOnlyWhenItsWaitListIsDone) {
  const Bytes later = random_bytes(64, 4);
  cl_mem shared = share_buffer(make_gl_buffer(Bytes(64)));
  cl_event gate = clCreateUserEvent(context, nullptr);
  ASSERT_EQ(clEnqueueAcquireGLObjects(queue, 1, &shared, 1, &gate, nullptr), CL_SUCCESS);
  glBufferSubData(GL_ARRAY_BUFFER, 0, 64, later.data());
  glFinish();
  clSetUserEventStatus(gate, CL_COMPLETE);
  Bytes read(64);
  clEnqueueReadBuffer(queue, shared, CL_TRUE, 0, 64, read.data(), 0, nullptr, nullptr);
  EXPECT_EQ(read, later);
  EXPECT_EQ(release(shared), CL_SUCCESS);
  clReleaseEvent(gate);
}

TEST_F(Sharing, AcquireFailsWithItsWaitList) {
  cl_mem shared = share_buffer(make_gl_buffer(Bytes(64)));
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event acquired = nullptr;
  ASSERT_EQ(clEnqueueAcquireGLObjects(queue, 1, &shared, 1, &gate, &acquired), CL_SUCCESS);
  clSetUserEventStatus(gate, CL_OUT_OF_RESOURCES);
  EXPECT_EQ(clWaitForEvents(1, &acquired), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  clReleaseEvent(acquired);
  clReleaseEvent(gate);
}

TEST_F(Sharing, ReleaseDoesNotBlockAThreadWithoutGl) {
  const Bytes written = random_bytes(64, 5);
  const GLuint buffer = make_gl_buffer(Bytes(64));
  cl_mem shared = share_buffer(buffer);
  std::thread([&] {
    cl_event gate = clCreateUserEvent(context, nullptr);
    EXPECT_EQ(acquire(shared), CL_SUCCESS);
    clEnqueueWriteBuffer(queue, shared, CL_FALSE, 0, 64, written.data(), 1, &gate, nullptr);
    EXPECT_EQ(release(shared), CL_SUCCESS);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(queue);
    clReleaseEvent(gate);
  }).join();
  EXPECT_EQ(gl_buffer_bytes(buffer, 64), written);
}

TEST_F(Sharing, OutlivesTheApplicationsReferenceToTheContext) {
  cl_mem shared = share_buffer(make_gl_buffer(Bytes(64)));
  clReleaseContext(std::exchange(context, nullptr));
  EXPECT_EQ(acquire(shared), CL_SUCCESS);
  EXPECT_EQ(release(shared), CL_SUCCESS);
}

}  // namespace
}  // namespace clgl::reference::tests
