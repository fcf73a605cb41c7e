#include "reference/gl/transfer.hpp"

#include <fmt/format.h>

#include <vector>

#include "layer/refusal.hpp"
#include "reference/findings.hpp"
#include "reference/gl/depth.hpp"
#include "reference/gl/multisample.hpp"

namespace clgl::reference {
namespace {

GLsizei gl_size(size_t size) { return static_cast<GLsizei>(size); }
GLsizeiptr byte_count(const Mapping& mapping) { return static_cast<GLsizeiptr>(mapping.row(0, 0).size()); }

void set_pitches(const Gl& gl, GLenum target, const Mapping& mapping) {
  // GL takes the layers of a 1D array for rows.
  const bool layers_are_rows = target == GL_TEXTURE_1D_ARRAY;
  const GLint row_length = gl_size((layers_are_rows ? mapping.slice_pitch : mapping.row_pitch) / mapping.texel_size);
  const GLint image_height = layers_are_rows ? 0 : gl_size(mapping.slice_pitch / mapping.row_pitch);
  for (GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}) gl.PixelStorei(name, 1);
  for (GLenum name : {GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH}) gl.PixelStorei(name, row_length);
  for (GLenum name : {GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT}) gl.PixelStorei(name, image_height);
}

void read_texture(const Gl& gl, const GlObject& texture, const TexelFormat& format, const Mapping& to) {
  const Binding binding(gl, texture);
  set_pitches(gl, texture.target, to);
  gl.GetTexImage(texture.target, texture.level, format.layout, format.type, to.data);
}

void write_texture(const Gl& gl, const GlObject& texture, const TexelFormat& format, const Mapping& from) {
  const Binding binding(gl, texture);
  set_pitches(gl, texture.target, from);
  const auto [target, name, level] = texture;
  const GLsizei width = gl_size(from.extent.width);
  const GLsizei height = gl_size(from.extent.height);
  const GLsizei depth = gl_size(from.extent.depth);
  if (target == GL_TEXTURE_1D) {
    gl.TexSubImage1D(target, level, 0, width, format.layout, format.type, from.data);
  } else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY) {
    gl.TexSubImage3D(target, level, 0, 0, 0, width, height, depth, format.layout, format.type, from.data);
  } else {
    const GLsizei rows = target == GL_TEXTURE_1D_ARRAY ? depth : height;
    gl.TexSubImage2D(target, level, 0, 0, width, rows, format.layout, format.type, from.data);
  }
}

// A texture like a renderbuffer. Drawing and glReadPixels may clamp or convert, but a copy between the two keeps bits.
class StagingTexture {
 public:
  StagingTexture(const Gl& gl, const Storage& storage, const TexelFormat& format)
      : gl_(gl), width_(gl_size(storage.extent.width)), height_(gl_size(storage.extent.height)) {
    gl.GenTextures(1, &object.name);
    gl.BindTexture(GL_TEXTURE_2D, object.name);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(storage.internal_format), width_, height_, 0, format.layout,
                  format.type, nullptr);
  }
  ~StagingTexture() { gl_.DeleteTextures(1, &object.name); }

  void copy(const GlObject& from, const GlObject& to) const {
    gl_.CopyImageSubData(from.name, from.target, 0, 0, 0, 0, to.name, to.target, 0, 0, 0, 0, width_, height_, 1);
    if (gl_.GetError() != GL_NO_ERROR) refuse(CL_OUT_OF_RESOURCES, "glCopyImageSubData failed on a renderbuffer");
  }

  GlObject object{GL_TEXTURE_2D, 0};

 private:
  const Gl& gl_;
  GLsizei width_;
  GLsizei height_;
};

void read_image(const Gl& gl, const GlObject& object, const Storage& storage, const TexelFormat& format,
                const Mapping& to) {
  if (!object.is_renderbuffer()) return read_texture(gl, object, format, to);
  const StagingTexture staging(gl, storage, format);
  staging.copy(object, staging.object);
  read_texture(gl, staging.object, format, to);
}

void write_image(const Gl& gl, const GlObject& object, const Storage& storage, const TexelFormat& format,
                 const Mapping& from) {
  if (!object.is_renderbuffer()) return write_texture(gl, object, format, from);
  const StagingTexture staging(gl, storage, format);
  write_texture(gl, staging.object, format, from);
  staging.copy(staging.object, object);
}

// What GL holds now, in memory of the driver's own.
struct HostCopy {
  HostCopy(const Gl& gl, const GlObject& object, const Storage& storage, const TexelFormat& format) {
    const size_t row_pitch = storage.extent.width * format.size;
    const size_t slice_pitch = row_pitch * storage.extent.height;
    bytes.resize(slice_pitch * storage.extent.depth);
    mapping = {bytes.data(), storage.extent, format.size, row_pitch, slice_pitch};
    read_image(gl, object, storage, format, mapping);
  }

  std::vector<std::byte> bytes;
  Mapping mapping;
};

void write_buffer(const Gl& gl, const Storage& storage, const Mapping& from) {
  const Binding binding(gl, {GL_COPY_READ_BUFFER, storage.buffer});
  gl.BufferSubData(GL_COPY_READ_BUFFER, storage.offset, byte_count(from), from.data);
  if (gl.GetError() == GL_NO_ERROR) return;
  // An immutable store can only be copied to.
  GLuint staging = 0;
  gl.GenBuffers(1, &staging);
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, staging);
  gl.BufferData(GL_COPY_WRITE_BUFFER, byte_count(from), from.data, GL_STREAM_COPY);
  gl.CopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_READ_BUFFER, 0, storage.offset, byte_count(from));
  gl.DeleteBuffers(1, &staging);
}

void finish_transfer(const Gl& gl, const GlObject& object) {
  gl.Finish();
  if (const GLenum error = gl.GetError(); error != GL_NO_ERROR) {
    const std::string failure = fmt::format("GL error {:#x} in copying {}", error, to_string(object));
    if (!object.is_buffer()) refuse(CL_OUT_OF_RESOURCES, failure);
    refuse_if(checks::Finding{checks::Id::mapped_in_gl, checks::gl_name(object), failure + "; is it still mapped?"},
              CL_OUT_OF_RESOURCES);
  }
}

}  // namespace

void read_from_gl(const Gl& gl, const GlObject& object, const Storage& storage, const Mapping& to) {
  const DepthFormat* depth = depth_format(storage.internal_format);
  const auto format = depth ? depth->packed : storage.format();
  if (storage.buffer || !format) {
    const Binding binding(gl, {GL_COPY_READ_BUFFER, storage.buffer});
    gl.GetBufferSubData(GL_COPY_READ_BUFFER, storage.offset, byte_count(to), to.data);
  } else if (storage.samples > 0) {
    read_samples(gl, object, storage, depth ? depth->kept : *format, to);
  } else if (depth && depth->has_stencil()) {
    unpack_depths(*depth, HostCopy(gl, object, storage, *format).mapping, to);
  } else {
    read_image(gl, object, storage, *format, to);
  }
  finish_transfer(gl, object);
}

void write_to_gl(const Gl& gl, const GlObject& object, const Storage& storage, const Mapping& from) {
  if (storage.samples > 0) return;  // OpenCL has no way to change it.
  const DepthFormat* depth = depth_format(storage.internal_format);
  const auto format = depth ? depth->packed : storage.format();
  if (storage.buffer || !format) {
    write_buffer(gl, storage, from);
  } else if (depth && depth->has_stencil()) {
    const HostCopy with_stencil(gl, object, storage, *format);
    pack_depths(*depth, from, with_stencil.mapping);
    write_image(gl, object, storage, *format, with_stencil.mapping);
  } else {
    write_image(gl, object, storage, *format, from);
  }
  finish_transfer(gl, object);
}

}  // namespace clgl::reference
