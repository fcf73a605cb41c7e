#pragma once

#include <memory>
#include <span>

#include "catalogue/route_name.hpp"
#include "cl/program.hpp"
#include "gl/context.hpp"
#include "gl/texture.hpp"

namespace clgl {

// A way for OpenCL and GL to get at the same object. A test that asks its route for both halves of the object, and to
// hand them back and forth, can run on any route.
class Route {
 public:
  virtual ~Route() = default;

  virtual RouteName name() const = 0;

  // What an OpenCL context needs, besides its platform, to share with this GL context.
  virtual cl::Properties context_properties(const gl::Context& context) const = 0;

  // GL's half, with undefined content unless some is given. The route makes it, because it may have to allocate the
  // memory before GL has an object.
  virtual gl::Buffer make_buffer(std::size_t size) const = 0;
  virtual gl::Buffer make_buffer(std::span<const std::byte> content) const = 0;
  virtual gl::Texture make_texture(const gl::TextureShape& shape) const = 0;

  // OpenCL's half of an object that this route made. GL's work on it must be finished.
  virtual cl::Memory wrap(cl_context context, const gl::Buffer& buffer, cl_mem_flags flags) const = 0;
  virtual cl::Memory wrap(cl_context context, const gl::Texture& texture, cl_mem_flags flags, int level) const = 0;

  // Enqueue the hand-over to OpenCL, and back to GL. They give the driver's answer.
  [[nodiscard]] virtual cl_int acquire(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                                       cl_event* done) const = 0;
  [[nodiscard]] virtual cl_int release(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                                       cl_event* done) const = 0;

  // For a check that found wrong data: what a third API that takes part sees, in words. Empty if there is none.
  virtual std::string second_opinion(std::span<const std::byte> /*got*/,
                                     std::span<const std::byte> /*expected*/) const {
    return {};
  }
};

// The kinds of object that a route can have on any driver.
bool has_buffers(RouteName route);
bool has_images_of(RouteName route, const Target& target);

// Any route but gl_sharing, for the GL context that is current. Throws gl::Unavailable if GL, EGL or Vulkan lacks what
// it needs.
std::unique_ptr<Route> make_route(RouteName route, cl_device_id device, const gl::Context& context);

// cl_khr_gl_sharing: GL allocates, and OpenCL wraps the object by its GL name.
const Route& gl_sharing_route();

}  // namespace clgl
