#include "routes/external_semaphores.hpp"

#include "cl/info.hpp"

namespace clgl {
namespace {

const vulkan::Device& device_with_semaphores(const ExternalRoute& route, cl_command_queue queue) {
  if (external::revision_of(cl::info<cl_device_id>(queue, CL_QUEUE_DEVICE), external::semaphore_extension) == 0)
    throw gl::Unavailable(std::string("needs ") + external::semaphore_extension);
  external::require_gl_extension("GL_EXT_semaphore_fd");
  return route.vulkan_device();
}

// Vulkan leaves images in the general layout, and OpenCL has no way to name another.
void use_in_gl(PFNGLWAITSEMAPHOREEXTPROC call, GLuint semaphore, const SharedSemaphore::Objects& objects) {
  const std::vector<GLenum> layouts(objects.textures.size(), GL_LAYOUT_GENERAL_EXT);
  call(semaphore, static_cast<GLuint>(objects.buffers.size()), objects.buffers.data(),
       static_cast<GLuint>(objects.textures.size()), objects.textures.data(), layouts.data());
}

}  // namespace

cl_semaphore_khr external::import_semaphore(const Calls& calls, cl_command_queue queue, vulkan::Handle handle) {
  using Property = cl_semaphore_properties_khr;
  auto* const device = cl::info<cl_device_id>(queue, CL_QUEUE_DEVICE);
  const auto create = [context = cl::info<cl_context>(queue, CL_QUEUE_CONTEXT), &calls, &handle,
                       device](Property list) {
    const std::array<Property, 8> properties{CL_SEMAPHORE_TYPE_KHR,
                                             CL_SEMAPHORE_TYPE_BINARY_KHR,
                                             external::semaphore_handle_type,
                                             static_cast<Property>(handle.get()),
                                             list,
                                             reinterpret_cast<Property>(device)};
    return calls.clCreateSemaphoreWithPropertiesKHR(context, properties.data(), cl::errcode());
  };
  // Revision 0.9.0 named the list of devices as memory does, but a driver may list that revision and take the new name.
  const bool may_want_old_name = external::revision_of(device, "cl_khr_semaphore") < CL_MAKE_VERSION(0, 9, 1);
  cl_semaphore_khr made = create(external::semaphore_device_handle_list);
  if (made == nullptr && may_want_old_name) made = create(external::mem_device_handle_list);
  cl::check(cl::last_errcode());
  handle.mark_imported();
  return made;
}

SharedSemaphore::SharedSemaphore(const ExternalRoute& route, cl_command_queue queue)
    : calls_(route.calls()),
      queue_(queue),
      in_vulkan_(device_with_semaphores(route, queue)),
      in_cl_(external::import_semaphore(calls_, queue, in_vulkan_.export_handle()), calls_.clReleaseSemaphoreKHR) {
  auto handle = in_vulkan_.export_handle();
  gl::clear_errors();
  glGenSemaphoresEXT(1, &in_gl_);
  glImportSemaphoreFdEXT(in_gl_, GL_HANDLE_TYPE_OPAQUE_FD_EXT, handle.get());
  const GLenum error = glGetError();
  if (error != GL_NO_ERROR) glDeleteSemaphoresEXT(1, &in_gl_);
  gl::check_error(error, "importing Vulkan's semaphore with glImportSemaphoreFdEXT");
  handle.mark_imported();
}

SharedSemaphore::~SharedSemaphore() {
  gl::defer_error([this] { cl::check(clFinish(queue_)); });
  glFinish();
  glDeleteSemaphoresEXT(1, &in_gl_);
}

// Neither asks for GL's error, which would make a driver that runs GL on a thread of its own wait for that thread.
void SharedSemaphore::signal_in_gl(const Objects& objects) const {
  use_in_gl(glSignalSemaphoreEXT, in_gl_, objects);
  glFlush();
}

void SharedSemaphore::wait_in_gl(const Objects& objects) const { use_in_gl(glWaitSemaphoreEXT, in_gl_, objects); }

void SharedSemaphore::signal_in_cl(cl::WaitList after, cl_event* done) const {
  cl_semaphore_khr semaphore = in_cl();
  cl::check(calls_.clEnqueueSignalSemaphoresKHR(queue_, 1, &semaphore, nullptr, static_cast<cl_uint>(after.size()),
                                                cl::list_or_null(after), done));
  cl::check(clFlush(queue_));
}

void SharedSemaphore::wait_in_cl(cl::WaitList after, cl_event* done) const {
  cl_semaphore_khr semaphore = in_cl();
  cl::check(calls_.clEnqueueWaitSemaphoresKHR(queue_, 1, &semaphore, nullptr, static_cast<cl_uint>(after.size()),
                                              cl::list_or_null(after), done));
}

}  // namespace clgl
