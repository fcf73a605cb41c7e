#include "gl/objects.hpp"
#include "base/reworded_error.hpp"
#include "khronos/values.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "notes/notes.hpp"

namespace clgl::gl {

void check_errors(std::string_view doing) { check_error(glGetError(), doing); }

void check_error(GLenum error, std::string_view doing) {
  if (error == GL_NO_ERROR) return;
  notes::in_c(false, "glGetError() == GL_NO_ERROR");
  throw RewordedError(fmt::format("{} while {}", khronos::gl_value_name(error), doing),
                      fmt::format("GL error {:#x} while {}", error, doing));
}

void clear_errors() {
  constexpr int kinds_of_error = 8;  // a lost context reports errors for ever
  for (int i = 0; i < kinds_of_error && glGetError() != GL_NO_ERROR; ++i) continue;
}

Object::Object(Kind kind) : kind_(kind) {
  switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name_); break;
    case Kind::texture: glGenTextures(1, &name_); break;
    case Kind::renderbuffer: glGenRenderbuffers(1, &name_); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name_); break;
    case Kind::vertex_array: glGenVertexArrays(1, &name_); break;
    case Kind::program: name_ = glCreateProgram(); break;
  }
}

void Object::destroy() {
  if (name_ == 0) return;
  switch (kind_) {
    case Kind::buffer: glDeleteBuffers(1, &name_); break;
    case Kind::texture: glDeleteTextures(1, &name_); break;
    case Kind::renderbuffer: glDeleteRenderbuffers(1, &name_); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &name_); break;
    case Kind::vertex_array: glDeleteVertexArrays(1, &name_); break;
    case Kind::program: glDeleteProgram(name_); break;
  }
  name_ = 0;
  memory_.reset();
}

Fence::Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) { glFlush(); }

bool Fence::is_signalled() const { return glClientWaitSync(sync_, 0, 0) == GL_ALREADY_SIGNALED; }

void Fence::destroy() { glDeleteSync(std::exchange(sync_, nullptr)); }

}  // namespace clgl::gl
