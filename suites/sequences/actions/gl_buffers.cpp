// GL's ways to write and read a part of a buffer. The buffer is bound to GL_ARRAY_BUFFER as each begins.

#include "embedded/copy_words.glsl.hpp"
#include "embedded/store_words.glsl.hpp"
#include "gl/program.hpp"
#include "sequences/engine/place.hpp"

namespace clgl::sequence {
namespace {

struct GlRange {
  explicit GlRange(const Place& place)
      : offset(static_cast<GLintptr>(place.offset())), size(static_cast<GLsizeiptr>(place.bytes())) {}
  GLintptr offset;
  GLsizeiptr size;
};

std::byte* map_range(const Place& place, GLbitfield access) {
  const auto [offset, size] = GlRange(place);
  void* mapped = glMapBufferRange(GL_ARRAY_BUFFER, offset, size, access);
  gl::check_errors("mapping a buffer");
  if (mapped == nullptr) throw std::runtime_error("GL could not map a buffer");
  return static_cast<std::byte*>(mapped);
}

template <GLbitfield further_access>
void write_through_map(const Place& place) {
  // Nothing else makes an unsynchronized map wait for the commands that use the buffer.
  if ((further_access & GL_MAP_UNSYNCHRONIZED_BIT) != 0) glFinish();
  std::ranges::copy(place.new_texels().bytes(), map_range(place, GL_MAP_WRITE_BIT | further_access));
  if ((further_access & GL_MAP_FLUSH_EXPLICIT_BIT) != 0)
    glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, GlRange(place).size);
  glUnmapBuffer(GL_ARRAY_BUFFER);
}

void write_by_name(const Place& place) {
  glNamedBufferSubData(place.object.name(), GlRange(place).offset, GlRange(place).size,
                       place.new_texels().bytes().data());
}

void write_by_copy(const Place& place) {
  const gl::Buffer source(place.new_texels().bytes());
  glBindBuffer(GL_COPY_WRITE_BUFFER, place.object.name());
  glCopyBufferSubData(GL_ARRAY_BUFFER, GL_COPY_WRITE_BUFFER, 0, GlRange(place).offset, GlRange(place).size);
}

void write_by_clear(const Place& place) {
  glClearBufferSubData(GL_ARRAY_BUFFER, GL_R8UI, GlRange(place).offset, GlRange(place).size, GL_RED_INTEGER,
                       GL_UNSIGNED_BYTE, place.new_pattern().bytes().data());
}

void write_after_invalidating(const Place& place) {
  glInvalidateBufferSubData(place.object.name(), GlRange(place).offset, GlRange(place).size);
  place.object.buffer->write(place.new_texels().bytes(), place.offset());
}

void draw_words(const gl::Buffer& from, GLintptr from_offset, const gl::Buffer& to, GLintptr to_offset,
                GLsizeiptr size) {
  const gl::Program program(embedded::copy_words_glsl);
  const char* varying = "copied";
  glTransformFeedbackVaryings(program.name(), 1, &varying, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program.name());
  program.use();
  // A context with no window cannot draw without one.
  const gl::Texture unused({.extent = {1, 1}});
  const gl::RenderTarget target(unused);
  from.bind();
  glVertexAttribIPointer(0, 1, GL_UNSIGNED_INT, 0, nullptr);
  glEnableVertexAttribArray(0);
  glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, to.name(), to_offset, size);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, static_cast<GLint>(from_offset / 4), static_cast<GLsizei>(size / 4));
  glEndTransformFeedback();
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
  glUseProgram(0);
}

void write_by_feedback(const Place& place) {
  draw_words(gl::Buffer(place.new_texels().bytes()), 0, *place.object.buffer, GlRange(place).offset,
             GlRange(place).size);
}

void write_by_shader(const Place& place) {
  const gl::Buffer source(place.new_texels().bytes());
  const char* text = embedded::store_words_glsl.data();
  const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
  glUseProgram(program);
  glUniform1i(0, static_cast<GLint>(place.offset() / 4));
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, source.name());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, place.object.name());
  glDispatchCompute(1, 1, 1);
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, 0);
  glUseProgram(0);
  glDeleteProgram(program);
}

void read_by_get(const Place& place) {
  Bytes read(place.bytes());
  glGetBufferSubData(GL_ARRAY_BUFFER, GlRange(place).offset, GlRange(place).size, read.data());
  EXPECT_BYTES(read, place.expected().bytes()) << ", in GL";
}

void read_by_copy(const Place& place) {
  const gl::Buffer copy(place.bytes());
  glBindBuffer(GL_COPY_READ_BUFFER, place.object.name());
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, GlRange(place).offset, 0, GlRange(place).size);
  gl::check_errors("copying a buffer");
  EXPECT_BYTES(copy, place.expected().bytes()) << ", in GL";
}

void read_by_drawing(const Place& place) {
  const gl::Buffer copy(place.bytes());
  draw_words(*place.object.buffer, GlRange(place).offset, copy, 0, GlRange(place).size);
  gl::check_errors("drawing from a buffer");
  EXPECT_BYTES(copy, place.expected().bytes()) << ", in GL";
}

// The bound keeps a loop in a shader short, since some GLs cut long ones off.
bool has_whole_words(const State& state, const Step& step) {
  const cl::Box box = state.object_of(step).box_for(step);
  return box.origin[0] % 4 == 0 && box.region[0] % 4 == 0 && box.region[0] <= 1 << 16;
}

}  // namespace

Actions gl_buffer_actions() {
  constexpr Verb write = Verb::gl_write_buffer;
  constexpr Verb read = Verb::gl_read_buffer;
  return {
      gl_use(write, "",
             [](const Place& place) { place.object.buffer->write(place.new_texels().bytes(), place.offset()); }),
      gl_use(write, "named", write_by_name).marked({Mark::gl_store}).needing(need::gl(4, 5)),
      gl_use(write, "map", write_through_map<0>).marked({Mark::gl_map}),
      gl_use(write, "map_invalidating", write_through_map<GL_MAP_INVALIDATE_RANGE_BIT>).marked({Mark::gl_map}),
      gl_use(write, "map_flushing", write_through_map<GL_MAP_FLUSH_EXPLICIT_BIT>).marked({Mark::gl_map}),
      gl_use(write, "map_unsynchronized", write_through_map<GL_MAP_UNSYNCHRONIZED_BIT>).marked({Mark::gl_map}),
      gl_use(write, "map_invalidating_all", write_through_map<GL_MAP_INVALIDATE_BUFFER_BIT>)
          .marked({Mark::gl_map, Mark::whole}),
      gl_use(write, "invalidate", write_after_invalidating).marked({Mark::gl_store}).needing(need::gl(4, 3)),
      gl_use(write, "copy", write_by_copy).marked({Mark::gl_gpu}),
      gl_use(write, "clear", write_by_clear).marked({Mark::gl_gpu}).needing(need::gl(4, 3)),
      gl_use(write, "feedback", write_by_feedback).marked({Mark::gl_gpu}).where(has_whole_words),
      gl_use(write, "shader", write_by_shader).marked({Mark::gl_gpu}).where(has_whole_words).needing(need::gl(4, 3)),
      gl_use(read, "",
             [](const Place& place) { EXPECT_BYTES(*place.object.buffer, place.expected().bytes()) << ", in GL"; })
          .marked({Mark::whole}),
      gl_use(read, "get", read_by_get).marked({Mark::gl_store}).needing(need::gl(3, 3)),
      gl_use(read, "copy", read_by_copy),
      gl_use(read, "draw", read_by_drawing).where(has_whole_words),
  };
}

}  // namespace clgl::sequence
