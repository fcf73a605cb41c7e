#include "gl/program.hpp"

#include <fmt/format.h>

#include <array>

#include "gl/context.hpp"

namespace clgl::gl {
namespace {

using InfoLog = std::array<GLchar, 4096>;

void attach_stage(GLuint program, GLenum stage, std::string_view source) {
  const std::string text = fmt::format(
      "#version {}\n#define {}\n{}",
      current_version().es ? "300 es\nprecision highp float; precision highp int; precision highp sampler2D;" : "330",
      stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", source);
  const GLuint shader = glCreateShader(stage);
  const char* characters = text.c_str();
  glShaderSource(shader, 1, &characters, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  InfoLog log{};
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == GL_FALSE) throw std::runtime_error(fmt::format("GL did not compile a shader\n{}", log.data()));
}

}  // namespace

Program::Program(std::string_view source) : Object(Kind::program) {
  attach_stage(name(), GL_VERTEX_SHADER, source);
  attach_stage(name(), GL_FRAGMENT_SHADER, source);
  glLinkProgram(name());
  GLint linked = GL_FALSE;
  InfoLog log{};
  glGetProgramiv(name(), GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(name(), log.size(), nullptr, log.data());
  if (linked == GL_FALSE) throw std::runtime_error(fmt::format("GL did not link a program\n{}", log.data()));
}

void Program::use() const {
  glUseProgram(name());
  glBindVertexArray(vertex_array_.name());
}

}  // namespace clgl::gl
