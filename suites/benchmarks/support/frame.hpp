#pragma once

#include "benchmarks/support/trial.hpp"
#include "gl/texture.hpp"

// The benchmarks move frames: squares of RGBA8 texels.
namespace clgl::benchmarks {

enum class Kind { buffer, texture, renderbuffer };
constexpr std::array<std::string_view, 3> names_of(Kind) { return {"buffer", "texture", "renderbuffer"}; }
inline constexpr std::array every_kind{Kind::buffer, Kind::texture, Kind::renderbuffer};
bool has(RouteName route, Kind kind);

enum class Direction { cl_to_gl, gl_to_cl };
constexpr std::array<std::string_view, 2> names_of(Direction) { return {"cl_to_gl", "gl_to_cl"}; }

inline constexpr std::size_t texel_bytes = 4;

struct Shape {
  Kind kind;
  std::size_t side;

  std::size_t bytes() const { return side * side * texel_bytes; }
  Cost cost() const { return side > (kind == Kind::buffer ? 512 : 256) ? Cost::large : Cost::small; }
  bench::Quantity size() const { return {"bytes", bytes()}; }
  // Of a benchmark on this shape, which shares by the series' route and window system or else uses no GL.
  bench::Spec spec(bench::Series series, bench::Quantity size) const;
};

// A frame in GL. Drawing is no part of what sharing costs, so GL produces and consumes a frame by touching one texel:
// enough to make the driver hand the object over.
class GlFrame {
 public:
  GlFrame(const Route& route, Shape shape);

  const Shape& shape() const { return shape_; }
  GLuint name() const { return buffer_ ? buffer_->name() : image_->name(); }
  cl::Memory wrap(const SharingCompute& compute) const {
    return buffer_ ? compute.wrap(*buffer_) : compute.wrap(*image_);
  }

  // GL copies the sample, an object of one texel, over the first texel, or the last texel over the sample.
  void produce() const;
  void consume() const;
  // Binds the framebuffer that holds an image, for glReadPixels.
  void bind_for_reading() const { glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name()); }

  // For checks. Each waits for GL.
  void write(const Bytes& texels) const;
  Bytes read() const;
  // Writes texels and a sample, and gives what the frame will hold once GL has produced it.
  Bytes prepare_to_produce() const;
  // Throws unless it holds the texels, and GL's commands found them there when they consumed it.
  void require_consumed(const Bytes& texels) const;

 private:
  Shape shape_;
  std::optional<gl::Buffer> buffer_;
  std::optional<gl::Buffer> sample_buffer_;
  std::optional<gl::Texture> image_;
  std::optional<gl::Texture> sample_image_;
  gl::Object framebuffer_{gl::Kind::framebuffer};
  gl::Object sample_framebuffer_{gl::Kind::framebuffer};
};

// A frame in OpenCL, whether shared or not, with the kernels that move its texels from or to an ordinary buffer.
class ClFrame {
 public:
  ClFrame(SharingCompute& compute, const GlFrame& shared);
  // One that is not shared.
  ClFrame(Compute& compute, Shape shape);

  cl_command_queue queue() const { return compute_.queue(); }
  cl_mem memory() const { return memory_; }

  // These only enqueue. The first two are for a frame that is shared.
  void acquire(cl::WaitList after = {}) const;
  void release() const;
  void run_kernel(Direction direction) const;

  // These wait.
  void finish() const { cl::check(clFinish(queue())); }
  void read(void* texels) const;
  void write(const void* texels) const;

  // For checks: the ordinary buffer.
  void set_texels(const Bytes& texels) const;
  Bytes texels() const { return compute_.read(texels_); }

 private:
  ClFrame(Compute& compute, Shape shape, cl::Memory memory);

  Compute& compute_;
  const SharingCompute* sharing_ = nullptr;
  Shape shape_;
  cl::Memory memory_;
  cl::Memory texels_;
  cl::Kernel to_frame_;
  cl::Kernel from_frame_;
};

}  // namespace clgl::benchmarks
