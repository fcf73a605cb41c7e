#include "scenarios/fountain.hpp"

#include "embedded/fountain.cl.hpp"
#include "embedded/fountain.glsl.hpp"

namespace clgl {
namespace {

// These agree with kernels/fountain.cl.
constexpr std::size_t fountain_side = 192;
constexpr float spout = 96;
constexpr float gravity = 0.25F;
constexpr std::size_t particle_count = 3001;

}  // namespace

Fountain::Fountain(SharingCompute& sharing)
    : sharing_(sharing),
      buffers_{sharing.route().make_buffer(particle_count * sizeof(Particle)),
               sharing.route().make_buffer(particle_count * sizeof(Particle))},
      kept_(particle_count * sizeof(Particle)),
      program_(embedded::fountain_glsl),
      screen_({.target = &target_named("renderbuffer"), .extent = {fountain_side, fountain_side}}) {
  const Bytes dice = noise(3 * particle_count);
  const auto die = [&](std::size_t i, int sides) { return static_cast<float>(std::to_integer<int>(dice[i]) % sides); };
  for (std::size_t i = 0; i < particle_count; ++i) {
    launches_.push_back({(die(3 * i, 37) - 18) / 16, 4 + die(3 * i + 1, 83) / 16});
    particles_.push_back({spout, 0, 0, die(3 * i + 2, 200)});
  }
  buffers_[0].write(std::as_bytes(std::span(particles_)));
  glFinish();
  shared_ = {sharing.wrap(buffers_[0]), sharing.wrap(buffers_[1])};
  device_launches_ = sharing.make_buffer(std::as_bytes(std::span(launches_)));
}

void Fountain::advance() {
  Acquired held(sharing_, {shared_[0], shared_[1]});
  const auto kernel = cl::make_kernel(sharing_.program(embedded::fountain_cl), "advance", shared_[1 - newest_],
                                      shared_[newest_], device_launches_, cl_int{particle_count});
  cl::launch(sharing_.queue(), kernel, particle_count);
  held.release();
  newest_ = 1 - newest_;
}

void Fountain::keep_for_drawing() {
  glBindBuffer(GL_COPY_READ_BUFFER, buffers_[newest_].name());
  kept_.bind();
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0, static_cast<GLsizeiptr>(kept_.size()));
  glFinish();
}

Texels Fountain::draw(const gl::Buffer& vertices) const {
  const gl::RenderTarget target(screen_);
  glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
  program_.use();
  glUniform1f(program_.uniform("side"), fountain_side);
  vertices.bind();
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  glDrawArrays(GL_POINTS, 0, particle_count);
  glFinish();
  return screen_.read();
}

void Fountain::advance_on_host() {
  for (std::size_t i = 0; i < particle_count; ++i) {
    auto& [x, y, age, brightness] = particles_[i];
    x += launches_[i].x;
    y += launches_[i].y - gravity * age;
    age += 1;
    if (y < 0) particles_[i] = {spout, 0, 0, brightness};
  }
}

Texels Fountain::expected_picture() const {
  Texels picture(screen_.format(), screen_.extent());
  for (const auto& [x, y, age, brightness] : particles_) {
    if (x < 0 || x >= fountain_side || y >= fountain_side) continue;
    const std::array<float, 4> tint{brightness, 255 - 2 * age, 255, 255};
    const std::size_t pixel = picture.index(static_cast<std::size_t>(x), static_cast<std::size_t>(y));
    for (int channel = 0; channel < 4; ++channel) picture.set_value(pixel, channel, tint[channel] / 255);
  }
  return picture;
}

}  // namespace clgl
