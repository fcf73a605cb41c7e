// A GL name that gets other storage once OpenCL has let go of it. A driver that remembers names gives the old storage.
#include "fixture/texel_notes.hpp"
#include "support/compatibility.hpp"
#include "support/shared_object.hpp"

namespace clgl {
namespace {

// Larger, smaller, the same again, and back to the first.
constexpr std::array respecified_sizes{GlObject::extent, Extent{96, 50}, Extent{16, 8}, Extent{16, 8},
                                       GlObject::extent};

Cases<ObjectKind> respecified_kinds() {
  return object_kinds(covers("BUF-04", "BUF-06"), covers("TEX-17", "TEX-04"), covers("RB-02", "RB-05"));
}

// Desktop GL makes no renderbuffer by binding an unused name.
Cases<ObjectKind> kinds_that_binding_makes() {
  auto kinds = respecified_kinds();
  kinds.back().traits = combined({kinds.back().traits, only_on({Winsys::gles})});
  return kinds;
}

// Binds the name, and gives it new storage in which each byte has the value.
void respecify(ObjectKind kind, GLuint name, Extent size, GLuint value) {
  const Bytes content(size.count() * 4, static_cast<std::byte>(value));
  const auto width = static_cast<GLsizei>(size.width);
  const auto height = static_cast<GLsizei>(size.height);
  gl::clear_errors();
  if (kind == ObjectKind::buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(content.size()), content.data(), GL_DYNAMIC_DRAW);
  } else if (kind == ObjectKind::texture) {
    glBindTexture(GL_TEXTURE_2D, name);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
      glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8UI, width, height, 0, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, content.data());
  } else {
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8UI, width, height);
    const gl::Object framebuffer(gl::Kind::framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
    glClearBufferuiv(GL_COLOR, 0, std::array{value, value, value, value}.data());
  }
  gl::check_errors("giving a name new storage");
  glFinish();
}

void delete_name(ObjectKind kind, GLuint name) {
  (kind == ObjectKind::buffer    ? glDeleteBuffers
   : kind == ObjectKind::texture ? glDeleteTextures
                                 : glDeleteRenderbuffers)(1, &name);
}

void expect_the_new_storage(SharingCompute& sharing, const GlObject& object, Extent size, GLuint value) {
  checking("BUF-04", "TEX-17", "RB-02");
  const auto memory = created(object.create_from(sharing.context(), CL_MEM_READ_WRITE, object.name(), errcode()));
  const std::size_t bytes = object.buffer ? size_of(memory) : extent_of(memory).count() * 4;
  if (object.buffer) notes::compared(bytes, size.count() * 4);
  if (bytes != size.count() * 4) {
    if (!object.buffer) note_wrong_extent(memory, size);
    FAIL() << announce(wrong_count(fmt::format("the object has {} bytes", bytes), bytes, size.count() * 4));
  }

  checking("BUF-06", "TEX-04", "RB-05");
  const Acquired held(sharing, {memory});
  EXPECT_BYTES(object.buffer ? sharing.read(memory) : read_by_host(sharing, memory, object.image->format()).bytes(),
               Bytes(bytes, static_cast<std::byte>(value)));
}

}  // namespace

using Respecified = SharingTest;

CLGL_TEST_P(Respecified, NameIsResized, respecified_kinds()) {
  const GlObject object(param);
  for (GLuint round = 0; round < respecified_sizes.size() && !HasFailure(); ++round) {
    respecify(param, object.name(), respecified_sizes[round], 1 + round);
    expect_the_new_storage(compute(), object, respecified_sizes[round], 1 + round);
  }
}

// GL need not hand a deleted name out again, but outside the core profile binding it makes a new object.
CLGL_TEST_P(Respecified, NameIsDeletedAndMadeAgain, kinds_that_binding_makes(), not_on({Winsys::cgl})) {
  const auto old_style = compatibility_context(winsys(), gl_context());
  const gl::Bound bound(*old_style, &gl_context());
  SharingCompute sharing(route(), device(), *old_style);
  const GlObject object(param);
  for (GLuint round = 0; round < respecified_sizes.size() && !HasFailure(); ++round) {
    delete_name(param, object.name());
    respecify(param, object.name(), respecified_sizes[round], 1 + round);
    expect_the_new_storage(sharing, object, respecified_sizes[round], 1 + round);
  }
}

}  // namespace clgl
