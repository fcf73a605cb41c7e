// GL buffers that cannot be shared. What all kinds of object have in common is in objects/.

#include "fixture/test.hpp"

namespace clgl {

struct BufferErrors : SharingTest {
  cl_mem try_to_share(GLuint name) {
    glFinish();
    return clCreateFromGLBuffer(context(), CL_MEM_READ_WRITE, name, errcode());
  }
};

CLGL_TEST(BufferErrors, NeverBound, covers("BUF-20")) {
  const gl::Object only_a_name(gl::Kind::buffer);
  EXPECT_CL_ERROR(try_to_share(only_a_name.name()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(BufferErrors, NoStorage, covers("BUF-21")) {
  const gl::Object buffer(gl::Kind::buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  EXPECT_CL_ERROR(try_to_share(buffer.name()), CL_INVALID_GL_OBJECT);
}

CLGL_TEST(BufferErrors, EmptyStorage, covers("BUF-22")) {
  const gl::Buffer empty(std::size_t{0});
  EXPECT_CL_ERROR(try_to_share(empty.name()), CL_INVALID_GL_OBJECT);
}

}  // namespace clgl
