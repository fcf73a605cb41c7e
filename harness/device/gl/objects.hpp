#pragma once

#include <glad/gl.h>

#include <memory>
#include <string_view>
#include <utility>

namespace clgl::gl {

// Throws if GL has an error to report, and says what was being done.
void check_errors(std::string_view doing);
void check_error(GLenum error, std::string_view doing);

// An OpenCL call is free to leave a GL error behind, so each operation starts by dropping what is not its own.
void clear_errors();

enum class Kind { buffer, texture, renderbuffer, framebuffer, vertex_array, program };

// Memory that another API allocated.
class ImportedMemory {
 public:
  virtual ~ImportedMemory() = default;
};

// Owns a GL name. A context that can see it must be current when it is made and destroyed.
class Object {
 public:
  explicit Object(Kind kind);
  Object(Object&& other) noexcept
      : kind_(other.kind_), name_(std::exchange(other.name_, 0)), memory_(std::move(other.memory_)) {}
  Object& operator=(Object&&) = delete;
  ~Object() { destroy(); }

  GLuint name() const { return name_; }
  void destroy();

  // For an object whose store is in such memory, which then ends just after it.
  void keep(std::unique_ptr<ImportedMemory> memory) { memory_ = std::move(memory); }
  const ImportedMemory* imported_memory() const { return memory_.get(); }

 private:
  Kind kind_;
  GLuint name_ = 0;
  std::unique_ptr<ImportedMemory> memory_;
};

// A fence after the current context's commands so far, flushed so that it will be signalled.
class Fence {
 public:
  Fence();
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence() { destroy(); }

  operator GLsync() const { return sync_; }
  bool is_signalled() const;
  void destroy();

 private:
  GLsync sync_;
};

}  // namespace clgl::gl
