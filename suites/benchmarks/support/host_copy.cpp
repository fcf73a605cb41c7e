#include "benchmarks/support/host_copy.hpp"

#include <cstring>

namespace clgl::benchmarks {

HostCopy::HostCopy(Compute& compute, const GlFrame& gl, const ClFrame& cl, Staging staging, Direction direction)
    : gl_(gl), cl_(cl), staging_(staging), bytes_(static_cast<GLsizeiptr>(gl.shape().bytes())) {
  if (staging != Staging::pinned) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixel_buffer_.name());
    glBufferData(GL_PIXEL_PACK_BUFFER, bytes_, nullptr,
                 direction == Direction::cl_to_gl ? GL_STREAM_DRAW : GL_STREAM_READ);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  }
  if (staging != Staging::pixel_buffer) {
    pinned_buffer_ = compute.make_buffer(gl.shape().bytes(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR);
    pinned_ = clEnqueueMapBuffer(cl.queue(), pinned_buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, gl.shape().bytes(),
                                 0, nullptr, nullptr, cl::errcode());
    cl::check(cl::last_errcode());
  }
}

HostCopy::~HostCopy() {
  if (pinned_ == nullptr) return;
  clEnqueueUnmapMemObject(cl_.queue(), pinned_buffer_, pinned_, 0, nullptr, nullptr);
  clFinish(cl_.queue());
}

void HostCopy::to_gl() const {
  if (staging_ != Staging::pixel_buffer) cl_.read(pinned_);
  if (staging_ == Staging::pinned) return upload(pinned_);

  void* mapped = map(GL_PIXEL_UNPACK_BUFFER, pixel_buffer_.name(), GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  if (staging_ == Staging::both) {
    std::memcpy(mapped, pinned_, bytes_);
  } else {
    cl_.read(mapped);
  }
  glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
  upload(nullptr);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void HostCopy::to_cl() const {
  if (staging_ == Staging::pinned) {
    download(pinned_);
    return cl_.write(pinned_);
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pixel_buffer_.name());
  download(nullptr);
  const void* mapped = map(GL_PIXEL_PACK_BUFFER, pixel_buffer_.name(), GL_MAP_READ_BIT);
  cl_.write(staging_ == Staging::both ? std::memcpy(pinned_, mapped, bytes_) : mapped);
  glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void HostCopy::upload(const void* texels) const {
  if (gl_.shape().kind == Kind::texture) {
    const auto side = static_cast<GLsizei>(gl_.shape().side);
    glBindTexture(GL_TEXTURE_2D, gl_.name());
    return glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  }
  glBindBuffer(GL_COPY_WRITE_BUFFER, gl_.name());
  if (staging_ == Staging::pinned) return glBufferSubData(GL_COPY_WRITE_BUFFER, 0, bytes_, texels);
  glCopyBufferSubData(GL_PIXEL_UNPACK_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes_);
}

void HostCopy::download(void* texels) const {
  if (gl_.shape().kind == Kind::texture) {
    const auto side = static_cast<GLsizei>(gl_.shape().side);
    gl_.bind_for_reading();
    return glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  }
  glBindBuffer(GL_COPY_READ_BUFFER, gl_.name());
  if (staging_ != Staging::pinned) return glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_PIXEL_PACK_BUFFER, 0, 0, bytes_);
  if (!is_gles_) return glGetBufferSubData(GL_COPY_READ_BUFFER, 0, bytes_, texels);
  std::memcpy(texels, map(GL_COPY_READ_BUFFER, gl_.name(), GL_MAP_READ_BIT), bytes_);
  glUnmapBuffer(GL_COPY_READ_BUFFER);
}

void* HostCopy::map(GLenum binding, GLuint buffer, GLbitfield access) const {
  glBindBuffer(binding, buffer);
  void* mapped = glMapBufferRange(binding, 0, bytes_, access);
  if (mapped == nullptr) throw std::runtime_error("GL could not map a buffer");
  return mapped;
}

}  // namespace clgl::benchmarks
