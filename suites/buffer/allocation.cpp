// The ways in which GL allocates a buffer. These tests make their own, and do not ask the route for one.

#include "buffer/buffer_test.hpp"

namespace clgl {
namespace {

Cases<GLenum> buffer_usages() {
  return {{"static_draw", GL_STATIC_DRAW},
          {"stream_draw", GL_STREAM_DRAW},
          {"dynamic_read", GL_DYNAMIC_READ},
          {"static_copy", GL_STATIC_COPY}};
}

}  // namespace

CLGL_TEST_P(Buffer, HasAnyUsage, buffer_usages(), covers("BUF-06", "BUF-07")) {
  const gl::Buffer buffer(before, param);
  expect_round_trip(buffer, before, share(buffer));
}

CLGL_TEST(Buffer, WithImmutableStorage, observes("BUF-24"), needs(need::gl(4, 4)), desktop_gl()) {
  const gl::Buffer buffer(before.size());
  glBufferStorage(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(before.size()), before.data(), GL_MAP_READ_BIT);
  expect_round_trip(buffer, before, share(buffer));
}

}  // namespace clgl
