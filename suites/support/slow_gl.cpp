#include "support/slow_gl.hpp"

#include "embedded/slow_copy.glsl.hpp"

namespace clgl {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds long_enough{30};

// How many passes take that long on this GL. The first SlowGl measures it.
int slow_passes = 0;

// A fence may flush, and so do a part of the driver's job. It is asked only if the calls took long enough to have
// done the work.
void require_pending_since(Clock::time_point start) {
  const notes::Unrecorded timing;
  if (Clock::now() - start > long_enough / 3 && gl::Fence().is_signalled())
    lapse("this GL finishes its work before its calls return, so no wait can be missed");
}

}  // namespace

SlowGl::SlowGl() : program_(embedded::slow_copy_glsl) {
  if (slow_passes == 0) calibrate();
}

void SlowGl::calibrate() const {
  const notes::Unrecorded timing;
  const auto takes_long = [this](int passes) {
    const auto start = Clock::now();
    draw(*idle_source_.image, *idle_target_.image, passes);
    glFinish();
    return Clock::now() - start > long_enough;
  };
  takes_long(1);  // compiles the shader
  constexpr int most_passes = 1 << 20;
  constexpr int agreeing_timings = 3;  // one may be long because the machine was busy with something else
  int passes = 1;
  for (int long_timings = 0; long_timings < agreeing_timings;) {
    long_timings = takes_long(passes) ? long_timings + 1 : 0;
    if (long_timings == 0) passes *= 2;
    if (passes > most_passes) throw std::runtime_error("GL takes no time over any amount of drawing");
  }
  slow_passes = passes;
}

void SlowGl::occupy() const { draw(*idle_source_.image, *idle_target_.image, slow_passes); }

void SlowGl::keep_busy() const {
  const auto start = Clock::now();
  occupy();
  require_pending_since(start);
}

void SlowGl::copy(const GlObject& from, const GlObject& to) const {
  const auto start = Clock::now();
  occupy();
  if (to.image) {
    draw(*from.image, *to.image, 1);
  } else {
    glBindBuffer(GL_COPY_READ_BUFFER, from.name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, to.name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, GlObject::size);
  }
  require_pending_since(start);
}

void SlowGl::draw(const gl::Texture& from, const gl::Texture& to, int passes) const {
  gl::clear_errors();
  const gl::RenderTarget target(to);
  program_.use();
  from.bind();
  glUniform1i(program_.uniform("rounds"), 4000);
  glDrawArraysInstanced(GL_TRIANGLES, 0, 3, passes);
  gl::check_errors("drawing slowly");
}

}  // namespace clgl
