#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gl/objects.hpp"

namespace clgl {
using Bytes = std::vector<std::byte>;
}

namespace clgl::gl {

// Each call leaves the buffer bound to GL_ARRAY_BUFFER. One in imported memory can be neither mapped nor written by
// the host, so its bytes go through another buffer.
class Buffer : public Object {
 public:
  explicit Buffer(std::span<const std::byte> content, GLenum usage = GL_DYNAMIC_DRAW);
  // With a store whose content is undefined.
  explicit Buffer(std::size_t size);
  // Takes over a name, for a caller that makes the store itself.
  Buffer(Object name, std::size_t size) : Object(std::move(name)), size_(size) {}

  std::size_t size() const { return size_; }
  void bind() const { glBindBuffer(GL_ARRAY_BUFFER, name()); }
  void write(std::span<const std::byte> content, std::size_t offset = 0) const;
  Bytes read() const;
  // All of it, by a command of GL. This one changes only the two bindings for copies.
  void copy_to(const Buffer& destination, std::size_t offset) const;

 private:
  Buffer(std::size_t size, const void* content, GLenum usage);

  std::size_t size_;
};

}  // namespace clgl::gl
