#pragma once

#include "fixture/test.hpp"
#include "gl/program.hpp"

namespace clgl {

// A particle fountain in two shared vertex buffers: a kernel computes one from the other, and GL draws them. The host
// keeps its own copy of the motion, to say what each frame should show.
class Fountain {
 public:
  explicit Fountain(SharingCompute& sharing);

  // OpenCL's part of a frame, for any thread. GL's work on both buffers must be finished.
  void advance();
  // Hands GL a copy of the newest state, so that it can draw while OpenCL holds the shared buffers.
  void keep_for_drawing();

  Texels draw() const { return draw(buffers_[newest_]); }
  Texels draw_kept() const { return draw(kept_); }

  void advance_on_host();
  Texels expected_picture() const;

 private:
  struct Particle {
    float x, y, age, brightness;
  };
  struct Launch {
    float x, y;
  };

  Texels draw(const gl::Buffer& vertices) const;

  SharingCompute& sharing_;
  std::vector<Launch> launches_;
  std::vector<Particle> particles_;
  std::array<gl::Buffer, 2> buffers_;
  gl::Buffer kept_;
  std::array<cl::Memory, 2> shared_;
  cl::Memory device_launches_;
  std::size_t newest_ = 0;
  gl::Program program_;
  gl::Texture screen_;
};

}  // namespace clgl
