#include "watch/inspection.hpp"

#include <fmt/format.h>

#include "check/gl_objects.hpp"
#include "khronos/values.hpp"

namespace clgl::watch {
namespace {

using checks::Finding;
using checks::GlName;
using checks::GlObject;
using checks::Id;

Finding no_such_object(const GlQueries& gl, GlName object) {
  std::string message = fmt::format("there is no {}", to_string(object));
  for (const auto kind : {GlName::Kind::buffer, GlName::Kind::texture, GlName::Kind::renderbuffer}) {
    if (const GlName other{kind, object.name}; exists(gl, other))
      message += fmt::format(", though there is {}", to_string(other));
  }
  return {Id::no_such_gl_object, object, message};
}

Inspection inspect_buffer(const GlQueries& gl, const GlObject& buffer) {
  const auto get = [&](GLenum name) {
    GLint64 value = 0;
    gl.GetBufferParameteri64v(buffer.target, name, &value);
    return value;
  };
  if (auto empty = checks::check_has_storage(buffer, get(GL_BUFFER_SIZE) > 0)) return {empty};
  return {.facts = checks::GlFacts{.is_immutable = gl.has({44, never, "GL_ARB_buffer_storage"}) &&
                                                   get(GL_BUFFER_IMMUTABLE_STORAGE) != 0,
                                   .usage = static_cast<GLenum>(get(GL_BUFFER_USAGE))},
          .is_mapped = get(GL_BUFFER_MAPPED) != 0 && (get(GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT) == 0};
}

Inspection inspect_renderbuffer(const GlQueries& gl, const GlObject& renderbuffer) {
  const auto get = [&](GLenum name) {
    GLint value = 0;
    gl.GetRenderbufferParameteriv(GL_RENDERBUFFER, name, &value);
    return value;
  };
  const GlName name = checks::gl_name(renderbuffer);
  if (auto empty =
          checks::check_has_storage(renderbuffer, get(GL_RENDERBUFFER_WIDTH) > 0 && get(GL_RENDERBUFFER_HEIGHT) > 0))
    return {empty};
  if (get(GL_RENDERBUFFER_SAMPLES) > 0)
    return {Finding{Id::unshareable_image, name, to_string(name) + " has several samples"}};
  return {.facts = checks::GlFacts{static_cast<GLenum>(get(GL_RENDERBUFFER_INTERNAL_FORMAT)),
                                   get(GL_RENDERBUFFER_RED_SIZE)}};
}

checks::TextureQueries queries_of(const GlQueries& gl, const GlObject& texture) {
  const bool has_parameters = texture.target != GL_TEXTURE_BUFFER && !texture.is_multisample();
  const auto of_texture = [&gl, has_parameters, target = texture.binding_point()](GLenum name) {
    GLint value = 0;
    if (has_parameters && (name != GL_TEXTURE_IMMUTABLE_FORMAT || gl.has({42, 30, "GL_ARB_texture_storage"})))
      gl.GetTexParameteriv(target, name, &value);
    return value;
  };
  const auto of_level = [&gl](const GlObject& level, GLenum name) {
    GLint value = 0;
    if (name != checks::texture_border || gl.has_fixed_function())
      gl.GetTexLevelParameteriv(level.target, level.level, name, &value);
    return value;
  };
  return {of_texture, of_level};
}

Inspection inspect_texture(const GlQueries& gl, const GlObject& texture) {
  if (!gl.has({32, 31})) return {};
  const checks::TextureQueries ask = queries_of(gl, texture);
  const GLint base = ask.of_texture(GL_TEXTURE_BASE_LEVEL);
  if (gl.is_es() && texture.level >= 0 && texture.level < base) return {};  // GLES may share that.
  if (auto mistake = checks::check_texture_level(texture, ask)) return {mistake};
  const GLint width = ask.of_level(texture, GL_TEXTURE_WIDTH);
  if (auto empty = checks::check_has_storage(texture, width > 0)) return {empty};
  const bool is_array = texture.target == GL_TEXTURE_1D_ARRAY || texture.target == GL_TEXTURE_2D_ARRAY;
  const bool is_mipmapped_array =
      is_array && (texture.level > 0 || ask.of_level({texture.target, texture.name, 1}, GL_TEXTURE_WIDTH) > 0);
  return {.facts =
              checks::GlFacts{static_cast<GLenum>(ask.of_level(texture, GL_TEXTURE_INTERNAL_FORMAT)),
                              ask.of_level(texture, GL_TEXTURE_RED_SIZE), base, ask.of_texture(GL_TEXTURE_MAX_LEVEL),
                              is_mipmapped_array, ask.of_texture(GL_TEXTURE_IMMUTABLE_FORMAT) != GL_FALSE}};
}

}  // namespace

bool exists(const GlQueries& gl, GlName object) {
  const auto is_one = object.kind == GlName::Kind::buffer    ? gl.IsBuffer
                      : object.kind == GlName::Kind::texture ? gl.IsTexture
                                                             : gl.IsRenderbuffer;
  return is_one(object.name) != GL_FALSE;
}

Inspection inspect(const GlQueries& gl, const GlObject& object) {
  const GlName name = checks::gl_name(object);
  if (!exists(gl, name)) return {no_such_object(gl, name)};
  const GLenum target = object.binding_point();
  const GLenum point = target == GL_TEXTURE_BUFFER ? GLenum{CLGL_BUFFER_TEXTURE} : target;
  const auto before = gl.bound_to(point);
  // What is bound may have been deleted in another context, and could then not be bound again.
  if (!before || (before->name != 0 && !exists(gl, *before))) return {};

  const auto bind = object.is_buffer() ? gl.BindBuffer : object.is_texture() ? gl.BindTexture : gl.BindRenderbuffer;
  bind(target, object.name);
  if (gl.bound_to(point) != name) {
    gl.GetError();  // The one error that a look can raise, and only in a call that must fail.
    return {Finding{Id::wrong_target, name,
                    fmt::format("{} is not a {}", to_string(name), khronos::gl_value_name(target))}};
  }
  Inspection found = (object.is_buffer()    ? inspect_buffer
                      : object.is_texture() ? inspect_texture
                                            : inspect_renderbuffer)(gl, object);
  bind(target, before->name);
  return found;
}

}  // namespace clgl::watch
