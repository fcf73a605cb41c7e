#include "reference/gl/object.hpp"

#include <algorithm>
#include <bit>

#include "check/gl_objects.hpp"
#include "layer/refusal.hpp"
#include "reference/findings.hpp"

namespace clgl::reference {
namespace {

constexpr GLenum texture_border = 0x1005;  // GL_TEXTURE_BORDER, which the core profile lacks.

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

Extent next_level(const Extent& extent, GLenum target) {
  const auto half = [](size_t size) { return std::max<size_t>(size / 2, 1); };
  return {half(extent.width), half(extent.height), target == GL_TEXTURE_3D ? half(extent.depth) : extent.depth};
}

// Whether each level up to `last`, on each face, follows from the base level.
bool is_complete(const Gl& gl, const GlObject& base, GLint last) {
  Storage expected = level_storage(gl, base);
  const GLenum first_face = base.is_cube_face() ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : base.target;
  const GLenum last_face = base.is_cube_face() ? GL_TEXTURE_CUBE_MAP_NEGATIVE_Z : base.target;
  for (GLint level = base.level; level <= last; ++level) {
    for (GLenum face = first_face; face <= last_face; ++face) {
      if (level_storage(gl, {face, base.name, level}) != expected) return false;
    }
    expected.extent = next_level(expected.extent, base.target);
  }
  return true;
}

void require_shareable_level(const Gl& gl, const GlObject& texture) {
  if (texture.target == GL_TEXTURE_BUFFER || texture.target == GL_TEXTURE_RECTANGLE || texture.is_multisample()) {
    return require(texture.level == 0, CL_INVALID_MIP_LEVEL);
  }
  const auto get = [&](GLenum name) { return texture_parameter(gl, texture, name); };
  GlObject base{texture.target, texture.name, get(GL_TEXTURE_BASE_LEVEL)};
  GLint last = get(GL_TEXTURE_MAX_LEVEL);
  if (const GLint levels = get(GL_TEXTURE_IMMUTABLE_LEVELS); levels > 0) {
    base.level = std::min(base.level, levels - 1);
    last = std::clamp(last, base.level, levels - 1);
  }
  require(texture.level >= base.level, CL_INVALID_MIP_LEVEL);

  const Extent extent = level_storage(gl, base).extent;
  require(!is_empty(extent), CL_INVALID_GL_OBJECT);
  require(level_parameter(gl, base, texture_border) == 0, CL_INVALID_OPERATION);
  const size_t longest = std::max({extent.width, extent.height, texture.target == GL_TEXTURE_3D ? extent.depth : 1});
  last = std::min(last, base.level + static_cast<GLint>(std::bit_width(longest)) - 1);
  require(texture.level <= last, CL_INVALID_MIP_LEVEL);

  const GLint filter = get(GL_TEXTURE_MIN_FILTER);
  const bool samples_mipmaps = filter != GL_NEAREST && filter != GL_LINEAR;
  const checks::TextureState state{.faces_agree = is_complete(gl, base, base.level),
                                   .has_all_levels = is_complete(gl, base, last),
                                   .samples_mipmaps = samples_mipmaps};
  refuse_if(checks::check_complete(texture.gl_name(), state), CL_INVALID_GL_OBJECT);
}

}  // namespace

checks::GlName GlObject::gl_name() const {
  using Kind = checks::GlName::Kind;
  return {is_texture() ? Kind::texture : is_buffer() ? Kind::buffer : Kind::renderbuffer, name};
}

std::string to_string(const GlObject& object) { return to_string(object.gl_name()); }

std::optional<ObjectKind> kind_of(const GlObject& object) {
  if (object.target == GL_TEXTURE_CUBE_MAP) return std::nullopt;
  switch (object.binding_point()) {
    case GL_COPY_READ_BUFFER: return ObjectKind{CL_GL_OBJECT_BUFFER, CL_MEM_OBJECT_BUFFER};
    case GL_RENDERBUFFER: return ObjectKind{CL_GL_OBJECT_RENDERBUFFER, CL_MEM_OBJECT_IMAGE2D};
    case GL_TEXTURE_1D: return ObjectKind{CL_GL_OBJECT_TEXTURE1D, CL_MEM_OBJECT_IMAGE1D};
    case GL_TEXTURE_1D_ARRAY: return ObjectKind{CL_GL_OBJECT_TEXTURE1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY};
    case GL_TEXTURE_BUFFER: return ObjectKind{CL_GL_OBJECT_TEXTURE_BUFFER, CL_MEM_OBJECT_IMAGE1D_BUFFER};
    case GL_TEXTURE_2D:
    case GL_TEXTURE_2D_MULTISAMPLE:
    case GL_TEXTURE_RECTANGLE:
    case GL_TEXTURE_CUBE_MAP: return ObjectKind{CL_GL_OBJECT_TEXTURE2D, CL_MEM_OBJECT_IMAGE2D};
    case GL_TEXTURE_2D_MULTISAMPLE_ARRAY:
    case GL_TEXTURE_2D_ARRAY: return ObjectKind{CL_GL_OBJECT_TEXTURE2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY};
    case GL_TEXTURE_3D: return ObjectKind{CL_GL_OBJECT_TEXTURE3D, CL_MEM_OBJECT_IMAGE3D};
    default: return std::nullopt;
  }
}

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
  state.buffer_exists = !storage.buffer || gl.IsBuffer(storage.buffer);
  refuse_if(checks::check_unchanged(object.gl_name(), state), CL_INVALID_GL_OBJECT);
}

}  // namespace clgl::reference
