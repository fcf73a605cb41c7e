#include "reference/gl/object.hpp"

#include <algorithm>

#include "check/gl_objects.hpp"
#include "layer/refusal.hpp"
#include "reference/findings.hpp"

namespace clgl::reference {
namespace {

// A query that this GL lacks gives 0.
GLint level_parameter(const Gl& gl, const GlObject& texture, GLenum name) {
  GLint value = 0;
  gl.GetTexLevelParameteriv(texture.target, texture.level, name, &value);
  return value;
}

GLint texture_parameter(const Gl& gl, const GlObject& texture, GLenum name) {
  GLint value = 0;
  gl.GetTexParameteriv(texture.binding_point(), name, &value);
  return value;
}

GLint renderbuffer_parameter(const Gl& gl, GLenum name) {
  GLint value = 0;
  gl.GetRenderbufferParameteriv(GL_RENDERBUFFER, name, &value);
  return value;
}

Extent extent_from(GLint64 width, GLint height = 1, GLint depth = 1) {
  return {static_cast<size_t>(width), static_cast<size_t>(height), static_cast<size_t>(depth)};
}

bool is_empty(const Extent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

Storage level_storage(const Gl& gl, const GlObject& texture) {
  const auto get = [&](GLenum name) { return level_parameter(gl, texture, name); };
  Storage storage{extent_from(get(GL_TEXTURE_WIDTH), get(GL_TEXTURE_HEIGHT), get(GL_TEXTURE_DEPTH)),
                  static_cast<GLenum>(get(GL_TEXTURE_INTERNAL_FORMAT)), get(GL_TEXTURE_RED_SIZE)};
  if (texture.target == GL_TEXTURE_1D_ARRAY) std::swap(storage.extent.height, storage.extent.depth);
  if (texture.is_multisample()) storage.samples = static_cast<size_t>(std::max(get(GL_TEXTURE_SAMPLES), 1));
  if (texture.target == GL_TEXTURE_BUFFER) {
    storage.buffer = static_cast<GLuint>(get(GL_TEXTURE_BUFFER_DATA_STORE_BINDING));
    storage.offset = get(GL_TEXTURE_BUFFER_OFFSET);
  }
  return storage;
}

Storage bound_storage(const Gl& gl, const GlObject& object) {
  if (object.is_texture()) return level_storage(gl, object);
  if (object.is_renderbuffer()) {
    const auto get = [&](GLenum name) { return renderbuffer_parameter(gl, name); };
    return {extent_from(get(GL_RENDERBUFFER_WIDTH), get(GL_RENDERBUFFER_HEIGHT)),
            static_cast<GLenum>(get(GL_RENDERBUFFER_INTERNAL_FORMAT)), get(GL_RENDERBUFFER_RED_SIZE)};
  }
  GLint64 size = 0;
  gl.GetBufferParameteri64v(object.target, GL_BUFFER_SIZE, &size);
  return {.extent = extent_from(size), .buffer = object.name};
}

void require_shareable_level(const Gl& gl, const GlObject& texture) {
  const auto finding = checks::check_texture_level(
      texture, {[&](GLenum name) { return texture_parameter(gl, texture, name); },
                [&](const GlObject& level, GLenum name) { return level_parameter(gl, level, name); }});
  if (!finding) return;
  require(finding->id != checks::Id::level_out_of_range, CL_INVALID_MIP_LEVEL);
  require(finding->id != checks::Id::unshareable_image, CL_INVALID_OPERATION);
  require(finding->id != checks::Id::no_storage, CL_INVALID_GL_OBJECT);
  refuse_if(finding, CL_INVALID_GL_OBJECT);
}

}  // namespace

std::string to_string(const GlObject& object) { return to_string(checks::gl_name(object)); }

Binding::Binding(const Gl& gl, const GlObject& object)
    : bind_(object.is_texture()  ? gl.BindTexture
            : object.is_buffer() ? gl.BindBuffer
                                 : gl.BindRenderbuffer),
      point_(object.binding_point()) {
  // Binding an unused name would create the object.
  const auto exists = object.is_texture() ? gl.IsTexture : object.is_buffer() ? gl.IsBuffer : gl.IsRenderbuffer;
  require(exists(object.name), CL_INVALID_GL_OBJECT);
  gl.GetError();
  bind_(point_, object.name);
  require(gl.GetError() == GL_NO_ERROR, CL_INVALID_GL_OBJECT);
}

Storage inspect(const Gl& gl, const GlObject& object) {
  const Binding binding(gl, object);
  if (object.is_texture()) require_shareable_level(gl, object);
  if (object.is_renderbuffer()) require(renderbuffer_parameter(gl, GL_RENDERBUFFER_SAMPLES) == 0, CL_INVALID_OPERATION);
  const Storage storage = bound_storage(gl, object);
  require(!is_empty(storage.extent), CL_INVALID_GL_OBJECT);
  return storage;
}

void require_unchanged(const Gl& gl, const GlObject& object, const Storage& storage) {
  std::optional<Binding> binding;
  checks::SharedState state;
  state.exists = error_code_of([&] { binding.emplace(gl, object); }) == CL_SUCCESS;
  state.same_storage = state.exists && bound_storage(gl, object) == storage;
  refuse_if(checks::check_unchanged(checks::gl_name(object), state), CL_INVALID_GL_OBJECT);
  if (storage.buffer && !gl.IsBuffer(storage.buffer)) {
    refuse(CL_INVALID_GL_OBJECT, "the buffer of " + to_string(object) + " was deleted while it was shared");
  }
}

}  // namespace clgl::reference
