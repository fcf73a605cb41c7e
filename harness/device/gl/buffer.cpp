#include "gl/buffer.hpp"

#include <stdexcept>

namespace clgl::gl {

Buffer::Buffer(std::span<const std::byte> content, GLenum usage) : Buffer(content.size(), content.data(), usage) {}

Buffer::Buffer(std::size_t size) : Buffer(size, nullptr, GL_DYNAMIC_DRAW) {}

Buffer::Buffer(std::size_t size, const void* content, GLenum usage) : Object(Kind::buffer), size_(size) {
  clear_errors();
  bind();
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), content, usage);
  check_errors("making a buffer");
}

void Buffer::write(std::span<const std::byte> content, std::size_t offset) const {
  if (imported_memory() != nullptr) {
    Buffer(content, GL_STREAM_DRAW).copy_to(*this, offset);
    return bind();
  }
  clear_errors();
  bind();
  glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(content.size()),
                  content.data());
  check_errors("writing a buffer");
}

void Buffer::copy_to(const Buffer& destination, std::size_t offset) const {
  clear_errors();
  glBindBuffer(GL_COPY_READ_BUFFER, name());
  glBindBuffer(GL_COPY_WRITE_BUFFER, destination.name());
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, static_cast<GLintptr>(offset),
                      static_cast<GLsizeiptr>(size_));
  check_errors("copying a buffer");
}

Bytes Buffer::read() const {
  if (imported_memory() != nullptr) {
    const Buffer mappable(size_, nullptr, GL_STREAM_READ);
    copy_to(mappable, 0);
    Bytes content = mappable.read();
    bind();
    return content;
  }
  clear_errors();
  bind();
  const auto* mapped = static_cast<const std::byte*>(
      glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(size_), GL_MAP_READ_BIT));
  check_errors("reading a buffer");
  if (mapped == nullptr) throw std::runtime_error("GL could not map a buffer");
  Bytes content(mapped, mapped + size_);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  return content;
}

}  // namespace clgl::gl
