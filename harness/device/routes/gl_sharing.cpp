#include "cl/devices.hpp"
#include "cl/info.hpp"
#include "routes/route.hpp"

namespace clgl {
namespace {

class GlSharing final : public Route {
  RouteName name() const override { return RouteName::gl_sharing; }
  cl::Properties context_properties(const gl::Context& context) const override { return context.sharing_properties(); }

  gl::Buffer make_buffer(std::size_t size) const override { return gl::Buffer(size); }
  gl::Buffer make_buffer(std::span<const std::byte> content) const override { return gl::Buffer(content); }
  gl::Texture make_texture(const gl::TextureShape& shape) const override { return gl::Texture(shape); }

  cl::Memory wrap(cl_context context, const gl::Buffer& buffer, cl_mem_flags flags) const override {
    return cl::created(clCreateFromGLBuffer(context, flags, buffer.name(), cl::errcode()));
  }

  cl::Memory wrap(cl_context context, const gl::Texture& texture, cl_mem_flags flags, int level) const override {
    if (texture.target().is_renderbuffer())
      return cl::created(clCreateFromGLRenderbuffer(context, flags, texture.name(), cl::errcode()));
    // The choice comes before the call, because a 1.1 driver has nothing behind clCreateFromGLTexture.
    const bool has_1_2 =
        cl::version_of(cl::info_list<cl_device_id>(context, CL_CONTEXT_DEVICES).at(0)) >= ApiVersion{1, 2};
    const auto create = has_1_2                        ? clCreateFromGLTexture
                        : texture.target().axes() == 3 ? clCreateFromGLTexture3D
                                                       : clCreateFromGLTexture2D;
    return cl::created(create(context, flags, texture.target().gl_target, level, texture.name(), cl::errcode()));
  }

  cl_int acquire(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                 cl_event* done) const override {
    return clEnqueueAcquireGLObjects(queue, static_cast<cl_uint>(objects.size()), objects.data(),
                                     static_cast<cl_uint>(after.size()), cl::list_or_null(after), done);
  }

  cl_int release(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                 cl_event* done) const override {
    return clEnqueueReleaseGLObjects(queue, static_cast<cl_uint>(objects.size()), objects.data(),
                                     static_cast<cl_uint>(after.size()), cl::list_or_null(after), done);
  }
};

}  // namespace

const Route& gl_sharing_route() {
  static const GlSharing route;
  return route;
}

}  // namespace clgl
