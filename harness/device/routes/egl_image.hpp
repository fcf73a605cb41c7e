#pragma once

#include "gl/egl_objects.hpp"
#include "routes/route.hpp"

namespace clgl {

// cl_khr_egl_image: GL allocates, EGL makes an image of that, and any OpenCL context wraps the image.
std::unique_ptr<Route> make_egl_image_route(const gl::Context& context);

// Throws gl::Unavailable where the driver declines what it may: any image, and any flags but the required ones.
cl::Memory wrap_egl_image(cl_context context, const gl::EglImage& image, cl_mem_flags flags);

}  // namespace clgl
