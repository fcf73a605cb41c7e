#include "support/slow_gl.hpp"

#include "embedded/slow_copy.glsl.hpp"

namespace clgl {
namespace {

// How many passes take long enough on this GL. The first SlowGl measures it.
int slow_passes = 0;

}  // namespace

SlowGl::SlowGl() : program_(embedded::slow_copy_glsl) {
  if (slow_passes > 0) return;
  const auto takes_long = [this](int passes) {
    const auto start = std::chrono::steady_clock::now();
    draw(*idle_source_.image, *idle_target_.image, passes);
    glFinish();
    return std::chrono::steady_clock::now() - start > std::chrono::milliseconds(30);
  };
  takes_long(1);  // compiles the shader
  constexpr int most_passes = 4096;
  constexpr int agreeing_timings = 2;  // one may be long because the machine was busy with something else
  slow_passes = 1;
  for (int long_timings = 0; long_timings < agreeing_timings && slow_passes < most_passes;) {
    long_timings = takes_long(slow_passes) ? long_timings + 1 : 0;
    if (long_timings == 0) slow_passes *= 2;
  }
}

void SlowGl::keep_busy() const { draw(*idle_source_.image, *idle_target_.image, slow_passes); }

void SlowGl::copy(const GlObject& from, const GlObject& to) const {
  keep_busy();
  if (to.image) return draw(*from.image, *to.image, 1);
  glBindBuffer(GL_COPY_READ_BUFFER, from.name());
  glBindBuffer(GL_COPY_WRITE_BUFFER, to.name());
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, GlObject::size);
}

void SlowGl::draw(const gl::Texture& from, const gl::Texture& to, int passes) const {
  const gl::RenderTarget target(to);
  program_.use();
  from.bind();
  glUniform1i(program_.uniform("rounds"), 4000);
  glDrawArraysInstanced(GL_TRIANGLES, 0, 3, passes);
}

}  // namespace clgl
