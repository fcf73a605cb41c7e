// For tests of the layer that watches a program. A test is named after an id, and must both trip it and come near it.
#pragma once

#include <set>

#include "session.hpp"

namespace clgl::reference::tests {

class Watched : public Session {
 protected:
  using Action = std::function<void()>;

  void SetUp() override;
  void TearDown() override;

  // The action leads to a finding with this test's id, and to no other.
  void trips(const Action& action);
  // The action leads to no finding.
  void passes(const Action& action);
  static std::set<std::string> ids_named_by(const Action& action);

  static GLuint make_texture(GLenum format = GL_RGBA8, GLsizei levels = 1);
  cl_mem share_texture(GLuint texture, cl_mem_flags flags = CL_MEM_READ_WRITE, GLint level = 0,
                       GLenum target = GL_TEXTURE_2D);
  cl_mem new_shared_buffer() { return share_buffer(new_gl_buffer()); }
  static GLuint new_gl_buffer() { return make_gl_buffer(Bytes(64)); }

  // A whole, correct turn of OpenCL with the object, with `meanwhile` in the middle.
  void take_turn(
      cl_mem memory, const Action& meanwhile = [] {}) const;
  // A command that does not block.
  static void fill(cl_command_queue on, cl_mem buffer, const std::vector<cl_event>& waits = {},
                   cl_event* event = nullptr);
  // Of the first kernel in the source.
  cl_kernel kernel_from(const std::string& source);
  cl_command_queue new_queue(cl_command_queue_properties properties = 0);

  // Draws a point into `target`, from `vertices`, with `sampled` on the texture unit that the shader reads.
  static void draw(GLuint vertices, GLuint sampled, GLuint target);
  // Has another GL context current for the length of the action.
  static void in_another_context(bool shares, const Action& action);

 private:
  bool tripped_ = false;
  bool passed_ = false;
  std::vector<Action> clean_ups_;
};

}  // namespace clgl::reference::tests
