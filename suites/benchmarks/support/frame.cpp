#include "benchmarks/support/frame.hpp"

#include "embedded/frames.cl.hpp"

namespace clgl::benchmarks {
namespace {

const Format& rgba8() { return format_named("rgba8"); }

const Target& target_of(Kind kind) { return target_named(kind == Kind::texture ? "2d" : "renderbuffer"); }

Texels as_texels(const Bytes& bytes, Extent extent) {
  Texels texels(rgba8(), extent);
  texels.bytes() = bytes;
  return texels;
}

void copy_buffer_texel(const gl::Buffer& from, std::size_t offset, const gl::Buffer& to) {
  glBindBuffer(GL_COPY_READ_BUFFER, from.name());
  glBindBuffer(GL_COPY_WRITE_BUFFER, to.name());
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), 0, texel_bytes);
}

void copy_image_texel(const gl::Object& from, std::size_t x_and_y, const gl::Object& to) {
  const auto at = static_cast<GLint>(x_and_y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from.name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.name());
  glBlitFramebuffer(at, at, at + 1, at + 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void attach_to(const gl::Object& framebuffer, const gl::Texture& image) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  image.attach(GL_FRAMEBUFFER);
}

cl::Memory make_unshared(const Compute& compute, Shape shape) {
  if (shape.kind == Kind::buffer) return compute.make_buffer(shape.bytes());
  const cl_image_format format = rgba8().cl_format();
  return cl::created(clCreateImage2D(compute.context(), CL_MEM_READ_WRITE, &format, shape.side, shape.side, 0, nullptr,
                                     cl::errcode()));
}

}  // namespace

bool has(RouteName route, Kind kind) {
  return kind == Kind::buffer ? has_buffers(route) : has_images_of(route, target_of(kind));
}

bench::Spec Shape::spec(bench::Series series, bench::Quantity size) const {
  bench::Spec declared{std::move(series), std::move(size)};
  if (declared.series.winsys) declared.needs.push_back(need::sharing(declared.series.route));
  if (kind != Kind::buffer) declared.needs.push_back(need::images());
  return declared;
}

GlFrame::GlFrame(const Route& route, Shape shape) : shape_(shape) {
  if (shape.kind == Kind::buffer) {
    buffer_.emplace(route.make_buffer(shape.bytes()));
    sample_buffer_.emplace(texel_bytes);
  } else {
    attach_to(framebuffer_,
              image_.emplace(route.make_texture({&target_of(shape.kind), &rgba8(), {shape.side, shape.side}})));
    attach_to(sample_framebuffer_, sample_image_.emplace(gl::TextureShape{.extent = {}}));
  }
  produce();  // a driver may give an object no memory until it is used
  glFinish();
}

void GlFrame::produce() const {
  if (buffer_) return copy_buffer_texel(*sample_buffer_, 0, *buffer_);
  copy_image_texel(sample_framebuffer_, 0, framebuffer_);
}

void GlFrame::consume() const {
  if (buffer_) return copy_buffer_texel(*buffer_, shape_.bytes() - texel_bytes, *sample_buffer_);
  copy_image_texel(framebuffer_, shape_.side - 1, sample_framebuffer_);
}

void GlFrame::write(const Bytes& texels) const {
  buffer_ ? buffer_->write(texels) : image_->write(as_texels(texels, image_->extent()));
  glFinish();
}

Bytes GlFrame::read() const { return buffer_ ? buffer_->read() : image_->read().bytes(); }

Bytes GlFrame::prepare_to_produce() const {
  const Bytes sample = sample_data(texel_bytes, Seed::third);
  buffer_ ? sample_buffer_->write(sample) : sample_image_->write(as_texels(sample, {}));
  Bytes texels = sample_data(shape_.bytes(), Seed::second);
  write(texels);
  return overwritten(std::move(texels), 0, sample);
}

void GlFrame::require_consumed(const Bytes& texels) const {
  require_equal(read(), texels, "the GL object");
  require_equal(buffer_ ? sample_buffer_->read() : sample_image_->read().bytes(), std::span(texels).last(texel_bytes),
                "the texel that GL used");
}

ClFrame::ClFrame(Compute& compute, Shape shape, cl::Memory memory)
    : compute_(compute), shape_(shape), memory_(std::move(memory)), texels_(compute.make_buffer(shape.bytes())) {
  const std::string noun = shape.kind == Kind::buffer ? "buffer" : "image";
  cl_program program = compute.program(embedded::frames_cl);
  to_frame_ = cl::make_kernel(program, "to_" + noun, memory_, texels_);
  from_frame_ = cl::make_kernel(program, "from_" + noun, memory_, texels_);
}

ClFrame::ClFrame(SharingCompute& compute, const GlFrame& shared)
    : ClFrame(compute, shared.shape(), shared.wrap(compute)) {
  sharing_ = &compute;
}

ClFrame::ClFrame(Compute& compute, Shape shape) : ClFrame(compute, shape, make_unshared(compute, shape)) {}

void ClFrame::acquire(cl::WaitList after) const { cl::check(sharing_->enqueue_acquire(memory_, after)); }

void ClFrame::release() const { cl::check(sharing_->enqueue_release(memory_)); }

void ClFrame::run_kernel(Direction direction) const {
  const std::array global{shape_.side, shape_.side};
  constexpr std::array<std::size_t, 2> group{32, 8};
  cl::check(clEnqueueNDRangeKernel(queue(), direction == Direction::cl_to_gl ? to_frame_ : from_frame_, 2, nullptr,
                                   global.data(), group.data(), 0, nullptr, nullptr));
}

void ClFrame::read(void* texels) const {
  const auto [origin, region] = Extent{shape_.side, shape_.side}.box();
  cl::check(shape_.kind == Kind::buffer
                ? clEnqueueReadBuffer(queue(), memory_, CL_TRUE, 0, shape_.bytes(), texels, 0, nullptr, nullptr)
                : clEnqueueReadImage(queue(), memory_, CL_TRUE, origin.data(), region.data(), 0, 0, texels, 0, nullptr,
                                     nullptr));
}

void ClFrame::write(const void* texels) const {
  const auto [origin, region] = Extent{shape_.side, shape_.side}.box();
  cl::check(shape_.kind == Kind::buffer
                ? clEnqueueWriteBuffer(queue(), memory_, CL_TRUE, 0, shape_.bytes(), texels, 0, nullptr, nullptr)
                : clEnqueueWriteImage(queue(), memory_, CL_TRUE, origin.data(), region.data(), 0, 0, texels, 0, nullptr,
                                      nullptr));
}

void ClFrame::set_texels(const Bytes& texels) const {
  cl::check(clEnqueueWriteBuffer(queue(), texels_, CL_TRUE, 0, texels.size(), texels.data(), 0, nullptr, nullptr));
}

}  // namespace clgl::benchmarks
