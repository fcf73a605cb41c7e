#include "routes/egl_image.hpp"

#include <map>
#include <mutex>

#include "cl/info.hpp"
#include "khronos/values.hpp"

namespace clgl {
namespace {

class EglImageRoute final : public Route {
 public:
  explicit EglImageRoute(const gl::Context& context) : context_(context) {
    gl::require_egl_extension(context, "EGL_KHR_image_base");
  }

 private:
  using Source = std::pair<GLenum, GLuint>;  // a binding point and a name

  static Source source_of(const gl::Texture& texture) { return {texture.target().binding(), texture.name()}; }

  RouteName name() const override { return RouteName::egl_image; }
  cl::Properties context_properties(const gl::Context& /*context*/) const override { return {}; }

  [[noreturn]] static void refuse_buffers() { throw gl::Unavailable("EGL has no image of a buffer"); }
  gl::Buffer make_buffer(std::size_t /*size*/) const override { refuse_buffers(); }
  gl::Buffer make_buffer(std::span<const std::byte> /*content*/) const override { refuse_buffers(); }
  cl::Memory wrap(cl_context, const gl::Buffer&, cl_mem_flags) const override { refuse_buffers(); }

  // The image is made here and not for each wrap: EGL allows one to a source, and needs the GL context for it.
  gl::Texture make_texture(const gl::TextureShape& shape) const override {
    gl::Texture texture(shape);
    const auto image = std::make_shared<const gl::EglImage>(context_, texture);
    texture.keep(image);
    const std::lock_guard lock(mutex_);
    std::erase_if(images_, [](const auto& entry) { return entry.second.expired(); });
    images_[source_of(texture)] = image;
    return texture;
  }

  std::shared_ptr<const gl::EglImage> image_of(const gl::Texture& texture) const {
    const std::lock_guard lock(mutex_);
    const auto found = images_.find(source_of(texture));
    auto image = found != images_.end() ? found->second.lock() : nullptr;
    if (!image) throw std::logic_error("the route egl_image did not make this texture");
    return image;
  }

  cl::Memory wrap(cl_context context, const gl::Texture& texture, cl_mem_flags flags, int level) const override {
    if (level != 0) throw gl::Unavailable("the route egl_image shares only level 0");
    auto memory = wrap_egl_image(context, *image_of(texture), flags);
    // The extension has no table of formats, and tests that any route can run know only that of cl_khr_gl_sharing.
    const auto format = cl::image_info<cl_image_format>(memory, CL_IMAGE_FORMAT);
    if (texture.format().may_be_shared_as(format)) return memory;
    throw gl::Unavailable("the driver shares this format as " + khronos::cl_value_name(format.image_channel_order) +
                          " and " + khronos::cl_value_name(format.image_channel_data_type) +
                          ", as it may, and the test cannot compare that");
  }

  cl_int acquire(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                 cl_event* done) const override {
    return clEnqueueAcquireEGLObjectsKHR(queue, static_cast<cl_uint>(objects.size()), objects.data(),
                                         static_cast<cl_uint>(after.size()), cl::list_or_null(after), done);
  }

  cl_int release(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                 cl_event* done) const override {
    return clEnqueueReleaseEGLObjectsKHR(queue, static_cast<cl_uint>(objects.size()), objects.data(),
                                         static_cast<cl_uint>(after.size()), cl::list_or_null(after), done);
  }

  const gl::Context& context_;
  mutable std::mutex mutex_;
  mutable std::map<Source, std::weak_ptr<const gl::EglImage>> images_;
};

}  // namespace

std::unique_ptr<Route> make_egl_image_route(const gl::Context& context) {
  return std::make_unique<EglImageRoute>(context);
}

cl::Memory wrap_egl_image(cl_context context, const gl::EglImage& image, cl_mem_flags flags) {
  cl_mem made = clCreateFromEGLImageKHR(context, image.display(), image, flags, nullptr, cl::errcode());
  const cl_int status = cl::last_errcode();
  if (status == CL_IMAGE_FORMAT_NOT_SUPPORTED)
    throw gl::Unavailable("the driver declines this EGL image with CL_IMAGE_FORMAT_NOT_SUPPORTED, as it may");
  const bool are_required = (flags & ~cl_mem_flags{CL_MEM_HOST_NO_ACCESS}) == CL_MEM_READ_ONLY;
  if (!are_required && (status == CL_INVALID_VALUE || status == CL_INVALID_OPERATION)) {
    throw gl::Unavailable("the driver declines " + khronos::cl_value_name("cl_mem_flags", static_cast<cl_long>(flags)) +
                          " for this EGL image, as it may");
  }
  return cl::created(made);
}

}  // namespace clgl
