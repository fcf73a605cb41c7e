#include "gl/texture.hpp"

#include <fmt/format.h>
#include "gl/context.hpp"
#include "khronos/values.hpp"
#include "notes/notes.hpp"

namespace clgl::gl {
namespace {

GLenum upload_format(const Format& format) {
  return format.packed_order != GL_NONE ? format.packed_order : format.transfer_format();
}
GLenum upload_type(const Format& format) {
  return format.packed_order != GL_NONE ? GL_UNSIGNED_INT_8_8_8_8_REV : format.transfer_type();
}

// GLES reads pixels only as four channels, and integers and floats only at 32 bits.
Format readable_form(const Format& format) {
  Format wide = format;
  wide.channels = 4;
  if (format.is_integer() || format.encoding == Encoding::floating) wide.channel_bytes = 4;
  return wide;
}

// Desktop GL has each format of the table for textures. GLES has the 16-bit normalized ones only by an extension.
bool is_optional_texture_format(const Format& format) {
  return current_version().es && !format.is_integer() && format.encoding != Encoding::floating &&
         format.channel_bytes == 2;
}

bool is_optional_attachment_format(const Format& format) {
  const bool optional_floats =
      format.encoding == Encoding::floating && current_version().es && current_version().api < ApiVersion{3, 2};
  return is_optional_texture_format(format) || format.encoding == Encoding::snorm || optional_floats;
}

bool is_too_large(const TextureShape& shape) {
  const GLenum limit_name = shape.target->is_renderbuffer()            ? GL_MAX_RENDERBUFFER_SIZE
                            : shape.target->gl_target == GL_TEXTURE_3D ? GL_MAX_3D_TEXTURE_SIZE
                                                                       : GL_MAX_TEXTURE_SIZE;
  GLint limit = 0;
  glGetIntegerv(limit_name, &limit);
  return limit > 0 && std::max(shape.extent.width, shape.extent.height) > static_cast<std::size_t>(limit);
}

bool may_be_refused(const TextureShape& shape, GLenum error) {
  if (error != GL_INVALID_ENUM && error != GL_INVALID_VALUE && error != GL_INVALID_OPERATION) return false;
  return is_too_large(shape) ||
         (shape.target->is_renderbuffer() ? is_optional_attachment_format : is_optional_texture_format)(*shape.format);
}

}  // namespace

Texture::Texture(Object name, TextureShape shape) : Object(std::move(name)), shape_(shape) {
  shape_.extent = target().fit(shape.extent);
}

Texture::Texture(TextureShape shape)
    : Texture(Object(shape.target->is_renderbuffer() ? Kind::renderbuffer : Kind::texture), shape) {
  clear_errors();
  bind();
  allocate();
  check_storage("making a texture");
}

void Texture::check_storage(std::string_view doing) const {
  const GLenum error = glGetError();
  if (may_be_refused(shape_, error)) throw Unavailable("this GL has no such format, or no such size, for the target");
  check_error(error, doing);
}

std::vector<Plane> Texture::planes() const {
  std::vector<Plane> all;
  for (int level = 0; level < shape_.levels; ++level) {
    for (const auto& face : target().is_cube_face() ? cube_faces() : std::span(&target(), 1))
      all.push_back({level, &face});
  }
  return all;
}

void Texture::bind() const {
  (target().is_renderbuffer() ? glBindRenderbuffer : glBindTexture)(target().binding(), name());
}

void Texture::allocate() {
  const GLenum binding = target().binding();
  const GLenum internal = format().internal_format;
  const auto [width, height, depth] = GlSize(extent());
  if (target().is_renderbuffer()) return glRenderbufferStorage(binding, internal, width, height);
  if (target().is_buffer())
    return glTexBuffer(binding, internal, store_.emplace(extent().width * format().texel_bytes()).name());

  if (shape_.storage == Storage::redefinable) {
    for (const auto plane : planes()) define(plane);
  } else if (target().axes() == 1) {
    glTexStorage1D(binding, shape_.levels, internal, width);
  } else if (target().axes() == 2) {
    glTexStorage2D(binding, shape_.levels, internal, width, height);
  } else {
    glTexStorage3D(binding, shape_.levels, internal, width, height, depth);
  }
  make_complete();
}

void Texture::make_complete() const {
  const GLenum binding = target().binding();
  glTexParameteri(binding, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(binding, GL_TEXTURE_MIN_FILTER, shape_.levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
  if (shape_.levels > 1) glTexParameteri(binding, GL_TEXTURE_MAX_LEVEL, shape_.levels - 1);
}

void Texture::define(Plane plane, const Texels* texels) const {
  const auto [width, height, depth] = GlSize(extent(plane.level));
  const auto internal = static_cast<GLint>(format().internal_format);
  const GLenum order = upload_format(format());
  const GLenum type = upload_type(format());
  const auto upload = texels != nullptr ? std::optional(upload_form(*texels)) : std::nullopt;
  const void* data = upload ? upload->bytes().data() : nullptr;
  switch (target().axes()) {
    case 1: return glTexImage1D(face_target(plane), plane.level, internal, width, 0, order, type, data);
    case 2: return glTexImage2D(face_target(plane), plane.level, internal, width, height, 0, order, type, data);
    default: return glTexImage3D(face_target(plane), plane.level, internal, width, height, depth, 0, order, type, data);
  }
}

Texels Texture::upload_form(const Texels& texels) const {
  return format().packed_order == GL_BGRA ? texels.with_red_and_blue_swapped() : texels;
}

void Texture::write_box(Plane plane, const cl::Box& box, const void* data) const {
  const auto [x, y, z] = GlSize(box.origin);
  const auto [width, height, depth] = GlSize(box.region);
  const GLenum order = upload_format(format());
  const GLenum type = upload_type(format());
  switch (target().axes()) {
    case 1: return glTexSubImage1D(face_target(plane), plane.level, x, width, order, type, data);
    case 2: return glTexSubImage2D(face_target(plane), plane.level, x, y, width, height, order, type, data);
    default: return glTexSubImage3D(face_target(plane), plane.level, x, y, z, width, height, depth, order, type, data);
  }
}

void Texture::write(const Texels& texels, Plane plane, const Origin& origin) const {
  clear_errors();
  if (store_) return store_->write(texels.bytes(), origin[0] * format().texel_bytes());
  if (target().is_renderbuffer()) return blit_in(texels, origin);

  bind();
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  const cl::Box box{origin, texels.extent().box().region};
  // Most formats need no copy, and a frame of video is large.
  write_box(plane, box, format().packed_order == GL_BGRA ? upload_form(texels).bytes().data() : texels.bytes().data());
  check_errors("writing a texture");
}

void Texture::blit_in(const Texels& texels, const Origin& origin) const {
  const Texture source({.format = &format(), .extent = texels.extent()});
  source.write(texels);
  const RenderTarget destination(*this);
  const Object framebuffer(Kind::framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.name());
  source.attach(GL_READ_FRAMEBUFFER);
  const auto [width, height, depth] = GlSize(texels.extent());
  const auto [x, y, z] = GlSize(origin);
  glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  check_errors("writing a renderbuffer");
}

Texels Texture::read(Plane plane) const {
  clear_errors();
  if (current_version().es && format().encoding == Encoding::snorm) return read_as_integers(plane);
  if (!store_ && (target().is_renderbuffer() || current_version().es)) return read_through_framebuffer(plane);
  Texels texels(format(), extent(plane.level));
  if (store_) {
    texels.bytes() = store_->read();
    return texels;
  }
  bind();
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTexImage(face_target(plane), plane.level, format().transfer_format(), format().transfer_type(),
                texels.bytes().data());
  check_errors("reading a texture");
  return texels;
}

Texels Texture::read_through_framebuffer(Plane plane) const {
  const Object framebuffer(Kind::framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.name());
  const bool es = current_version().es;
  if (!es) glClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);  // or negative normalized values would read as zero
  glPixelStorei(GL_PACK_ALIGNMENT, 1);

  const Format form = es ? readable_form(format()) : format();
  Texels wide(form, extent(plane.level));
  const auto [width, height, depth] = GlSize(wide.extent());
  for (std::size_t layer = 0; layer < wide.extent().depth; ++layer) {
    attach(GL_READ_FRAMEBUFFER, plane, layer);
    glReadPixels(0, 0, width, height, form.transfer_format(), form.transfer_type(),
                 &wide.bytes()[wide.index(0, 0, layer) * form.texel_bytes()]);
  }
  check_errors("reading pixels");

  Texels texels(format(), wide.extent());
  if (form.texel_bytes() == format().texel_bytes()) {
    texels.bytes() = std::move(wide.bytes());
    return texels;
  }
  for (std::size_t texel = 0; texel < wide.extent().count(); ++texel) {
    for (int channel = 0; channel < format().channels; ++channel)
      texels.set_value(texel, channel, wide.value(texel, channel));
  }
  const bool to_halves = format().encoding == Encoding::floating && format().channel_bytes == 2;
  notes::made_data(texels.bytes(), {wide.bytes()}, "narrowed({}, {}, {}, {})", to_halves ? "as_halves($0)" : "$0",
                   form.channel_bytes, format().channels, format().channel_bytes);
  return texels;
}

// GLES need not attach signed normalized formats to a framebuffer, and Mesa reads their negative values as zero.
Texels Texture::read_as_integers(Plane plane) const {
  if (glCopyImageSubData == nullptr) throw Unavailable("GLES before 3.2 cannot read signed normalized texels back");
  Texels texels(format(), extent(plane.level));
  const auto [width, height, depth] = GlSize(texels.extent());
  const Texture twin({&target_named("2darray"), &format().as_unsigned_integers(), texels.extent()});
  const auto face =
      static_cast<GLint>(target().is_cube_face() ? face_target(plane) - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0);
  glCopyImageSubData(name(), target().binding(), plane.level, 0, 0, face, twin.name(), GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0,
                     width, height, depth);
  check_errors("copying a texture");
  texels.bytes() = twin.read().bytes();
  return texels;
}

void Texture::attach(GLenum framebuffer_target, Plane plane, std::size_t layer) const {
  if (target().is_renderbuffer()) {
    glFramebufferRenderbuffer(framebuffer_target, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name());
  } else if (target().axes() == 3) {
    glFramebufferTextureLayer(framebuffer_target, GL_COLOR_ATTACHMENT0, name(), plane.level, static_cast<GLint>(layer));
  } else {
    glFramebufferTexture2D(framebuffer_target, GL_COLOR_ATTACHMENT0, face_target(plane), name(), plane.level);
  }
  const GLenum status = glCheckFramebufferStatus(framebuffer_target);
  if (status == GL_FRAMEBUFFER_COMPLETE) return;
  const bool is_declined = status == GL_FRAMEBUFFER_UNSUPPORTED || status == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
  if (is_declined && is_optional_attachment_format(format()))
    throw Unavailable("this GL cannot attach the format to a framebuffer");
  throw std::runtime_error(fmt::format("GL cannot attach a format that it must; the framebuffer's status is {}",
                                       khronos::gl_value_name(status)));
}

RenderTarget::RenderTarget(const Texture& texture) {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
  texture.attach(GL_DRAW_FRAMEBUFFER);
  const auto [width, height, depth] = GlSize(texture.extent());
  glViewport(0, 0, width, height);
}

}  // namespace clgl::gl
