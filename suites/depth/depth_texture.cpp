#include "depth/depth_texture.hpp"

#include "gl/context.hpp"

namespace clgl {
namespace {

Extent with_all_faces(const Target& target, Extent extent) {
  return {extent.width, extent.height, target.is_cube_face() ? cube_faces().size() : extent.depth};
}

Texels field_of(const Bytes& texels, std::size_t texel_bytes, Field field, Texels values) {
  const std::size_t width = values.format().texel_bytes();
  for (std::size_t i = 0; i < values.extent().count(); ++i)
    std::copy_n(&texels[i * texel_bytes + field.offset], field.length, &values.bytes()[i * width]);
  notes::made_data(values.bytes(), {texels}, "field_of($0, {}, {}, {}, {})", texel_bytes, field.offset, field.length,
                   width);
  return values;
}

Bytes with_field(const Bytes& texels, std::size_t texel_bytes, Field field, const Texels& values) {
  const std::size_t width = values.format().texel_bytes();
  Bytes changed = texels;
  for (std::size_t i = 0; i < values.extent().count(); ++i)
    std::copy_n(&values.bytes()[i * width], field.length, &changed[i * texel_bytes + field.offset]);
  notes::made_data(changed, {texels, values.bytes()}, "with_field($0, {}, {}, {}, $1, {})", texel_bytes, field.offset,
                   field.length, width);
  return changed;
}

}  // namespace

Bytes packed(const DepthFormat& format, const Texels& depths) {
  return with_field(Bytes(depths.extent().count() * format.texel_bytes), format.texel_bytes, format.depth, depths);
}

Texels depths_in(const DepthFormat& format, const Bytes& texels, Extent extent) {
  return field_of(texels, format.texel_bytes, format.depth, {format_named("r32ui"), extent});
}

DepthTexture::DepthTexture(const Target& target, const DepthFormat& format, Seed seed)
    : gl::Object(target.is_renderbuffer() ? gl::Kind::renderbuffer : gl::Kind::texture),
      target_(target),
      format_(format),
      extent_(target.fit(gl::TextureShape().extent)),
      depths_(format_named("r32ui"), with_all_faces(target, extent_)),
      stencil_(format_named("r8ui"), depths_.extent()) {
  gl::clear_errors();
  allocate();
  gl::check_errors("making a depth image");
  refill(seed);
}

void DepthTexture::allocate() const {
  const auto [width, height, layers] = gl::GlSize(extent_);
  if (target_.is_renderbuffer()) {
    glBindRenderbuffer(GL_RENDERBUFFER, name());
    return glRenderbufferStorage(GL_RENDERBUFFER, format_.internal_format, width, height);
  }
  glBindTexture(target_.binding(), name());
  glTexParameteri(target_.binding(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(target_.binding(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  const auto internal = static_cast<GLint>(format_.internal_format);
  const GLenum order = format_.transfer_format();
  if (target_.axes() == 3)
    return glTexImage3D(target_.gl_target, 0, internal, width, height, layers, 0, order, format_.transfer_type,
                        nullptr);
  for (std::size_t face = 0; face < depths_.extent().depth; ++face)
    glTexImage2D(face_target(face), 0, internal, width, height, 0, order, format_.transfer_type, nullptr);
}

void DepthTexture::refill(Seed seed) {
  depths_ = depth_noise(format_, depths_.extent(), seed);
  stencil_ = noise(stencil_.format(), stencil_.extent(), seed);
  gl::clear_errors();
  if (target_.is_renderbuffer()) {
    blit_from(DepthTexture(target_named("2d"), format_, seed));
  } else {
    const Bytes texels = packed(format_, depths_);
    upload(format_.has_stencil() ? with_field(texels, format_.texel_bytes, format_.stencil, stencil_) : texels);
  }
  gl::check_errors("writing depths");
}

void DepthTexture::upload(const Bytes& texels) const {
  const auto [width, height, layers] = gl::GlSize(extent_);
  const GLenum order = format_.transfer_format();
  const GLenum type = format_.transfer_type;
  glBindTexture(target_.binding(), name());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (target_.axes() == 3)
    return glTexSubImage3D(target_.gl_target, 0, 0, 0, 0, width, height, layers, order, type, texels.data());
  for (std::size_t face = 0; face < depths_.extent().depth; ++face)
    glTexSubImage2D(face_target(face), 0, 0, 0, width, height, order, type, &texels[offset_of(face)]);
}

void DepthTexture::blit_from(const DepthTexture& source) const {
  const auto from = depth_framebuffer();
  source.attach(0);
  const auto to = depth_framebuffer();
  attach(0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from.name());
  const auto [width, height, layers] = gl::GlSize(extent_);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
}

void DepthTexture::attach(std::size_t layer) const {
  if (target_.is_renderbuffer()) {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, format_.attachment(), GL_RENDERBUFFER, name());
  } else if (target_.axes() == 3) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, format_.attachment(), name(), 0, static_cast<GLint>(layer));
  } else {
    glFramebufferTexture2D(GL_FRAMEBUFFER, format_.attachment(), face_target(layer), name(), 0);
  }
}

Bytes DepthTexture::read() const {
  gl::clear_errors();
  const auto framebuffer = depth_framebuffer();
  const auto [width, height, layers] = gl::GlSize(extent_);
  Bytes texels(offset_of(depths_.extent().depth));
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  for (std::size_t layer = 0; layer < depths_.extent().depth; ++layer) {
    attach(layer);
    glReadPixels(0, 0, width, height, format_.transfer_format(), format_.transfer_type, &texels[offset_of(layer)]);
  }
  const GLenum error = glGetError();
  if (gl::current_version().es && (error == GL_INVALID_ENUM || error == GL_INVALID_OPERATION))
    throw gl::Unavailable("this GLES cannot read depths back, which takes GL_NV_read_depth_stencil");
  gl::check_error(error, "reading depths");
  return texels;
}

cl_mem DepthTexture::try_to_share(cl_context context, cl_mem_flags flags) const {
  glFinish();
  return target_.is_renderbuffer() ? clCreateFromGLRenderbuffer(context, flags, name(), errcode())
                                   : clCreateFromGLTexture(context, flags, target_.gl_target, 0, name(), errcode());
}

gl::Origin DepthTexture::first_shared() const {
  return {0, 0, target_.is_cube_face() ? target_.gl_target - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0};
}

void DepthTexture::remember(const Texels& written, const gl::Origin& origin) {
  depths_.paste(written, {origin[0], origin[1], origin[2] + first_shared()[2]});
}

void DepthTexture::expect_depths_in_gl(std::uint32_t steps) const {
  EXPECT_TEXELS(depths_in(format_, read(), depths_.extent()), depths_, steps) << ", in GL's depths";
}

void DepthTexture::expect_stencil_in_gl() const {
  const Texels stencil = field_of(read(), format_.texel_bytes, format_.stencil, {stencil_.format(), stencil_.extent()});
  EXPECT_TEXELS(stencil, stencil_) << ", in GL's stencil values";
}

}  // namespace clgl
