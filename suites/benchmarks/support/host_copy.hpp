#pragma once

#include "benchmarks/support/frame.hpp"

namespace clgl::benchmarks {

// Which way is quickest depends on the driver and the size, so each is measured.
enum class Staging {
  pinned,        // GL reads and writes host memory that OpenCL has pinned
  pixel_buffer,  // OpenCL reads and writes a mapped GL buffer, which GL copies by itself
  both,          // each API uses its own memory, and the host copies between them
};
constexpr std::array<std::string_view, 3> names_of(Staging) { return {"pinned", "pixel_buffer", "both"}; }

// Moves frames between the APIs without sharing. All memory is allocated once.
class HostCopy {
 public:
  HostCopy(Compute& compute, const GlFrame& gl, const ClFrame& cl, Staging staging, Direction direction);
  HostCopy(const HostCopy&) = delete;
  HostCopy& operator=(const HostCopy&) = delete;
  ~HostCopy();

  void to_gl() const;
  void to_cl() const;

 private:
  // With a pixel buffer bound, the pointer is an offset into it.
  void upload(const void* texels) const;
  void download(void* texels) const;
  void* map(GLenum binding, GLuint buffer, GLbitfield access) const;

  const GlFrame& gl_;
  const ClFrame& cl_;
  Staging staging_;
  GLsizeiptr bytes_;
  bool is_gles_ = gl::current_version().es;
  cl::Memory pinned_buffer_;
  void* pinned_ = nullptr;
  gl::Object pixel_buffer_{gl::Kind::buffer};
};

}  // namespace clgl::benchmarks
