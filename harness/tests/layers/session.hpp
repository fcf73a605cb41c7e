// A GL context and a CL context that shares with it, made with plain calls and none of the harness.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <CL/cl_gl.h>
#include <GL/glcorearb.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

namespace clgl::reference::tests {

using Bytes = std::vector<unsigned char>;

Bytes random_bytes(size_t count, unsigned seed);

// What `action` writes to stderr.
std::string stderr_of(const std::function<void()>& action);

// Its GL context is that of the window system named on the command line, and is current.
class Session : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // Makes and releases a context with these handles in place of the right ones.
  cl_int try_context(cl_context_properties context_handle, cl_context_properties display_handle) const;
  static cl_context_properties address_of(const cl_context_properties& handle) {
    return reinterpret_cast<cl_context_properties>(&handle);
  }

  static GLuint make_gl_buffer(const Bytes& bytes);
  static Bytes gl_buffer_bytes(GLuint buffer, size_t count);
  cl_mem share_buffer(GLuint buffer);
  cl_mem keep(cl_mem memory);
  cl_int acquire(cl_mem memory) const { return clEnqueueAcquireGLObjects(queue, 1, &memory, 0, nullptr, nullptr); }
  cl_int release(cl_mem memory) const { return clEnqueueReleaseGLObjects(queue, 1, &memory, 0, nullptr, nullptr); }

  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

 private:
  cl_context create_context(cl_context_properties context_handle, cl_context_properties display_handle,
                            cl_int* error) const;

  std::vector<cl_mem> kept_;
};

struct CurrentGl {
  cl_context_properties context = 0;
  cl_context_properties display_property = 0;
  cl_context_properties display = 0;
  bool es = false;
  cl_context_properties other_display = 0;  // Open, but not the context's.
  std::function<void()> close_display;
  std::function<cl_context_properties(cl_context_properties shares_with)> make_context;
  std::function<bool(cl_context_properties)> make_current;
  std::function<void(cl_context_properties)> destroy_context;
};
inline CurrentGl current_gl;

}  // namespace clgl::reference::tests
