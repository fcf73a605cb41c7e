#include "routes/route.hpp"

#ifdef __linux__
#include "routes/egl_image.hpp"
#include "routes/external.hpp"
#endif

namespace clgl {

bool has_buffers(RouteName route) { return route != RouteName::egl_image; }

bool has_images_of(RouteName route, const Target& target) {
  switch (route) {
    case RouteName::gl_sharing: return true;
    case RouteName::egl_image:
      return target.gl_target == GL_TEXTURE_2D || target.is_cube_face() || target.is_renderbuffer();
    case RouteName::external: return !target.is_buffer() && !target.is_cube_face() && !target.is_renderbuffer();
  }
  return false;
}

std::unique_ptr<Route> make_route(RouteName route, [[maybe_unused]] cl_device_id device,
                                  [[maybe_unused]] const gl::Context& context) {
#ifdef __linux__
  if (route == RouteName::egl_image) return make_egl_image_route(context);
  if (route == RouteName::external) return std::make_unique<ExternalRoute>(device);
#endif
  throw gl::Unavailable("clgl has no route " + std::string(name_of(route)) + " on this system");
}

}  // namespace clgl
