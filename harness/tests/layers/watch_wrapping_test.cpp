// Findings about contexts, and about the calls that make a memory object from a GL object.

#include "watched_session.hpp"

namespace clgl::reference::tests {
namespace {

class Properties : public Watched {
 protected:
  cl_context context_from(std::vector<cl_context_properties> list) const {
    list.push_back(0);
    return clCreateContext(list.data(), 1, &device, nullptr, nullptr, nullptr);
  }

  void try_list(const std::vector<cl_context_properties>& list) const {
    if (cl_context made = context_from(list)) clReleaseContext(made);
  }

  static void try_to_share(cl_context in, GLuint buffer) {
    if (cl_mem made = clCreateFromGLBuffer(in, CL_MEM_READ_WRITE, buffer, nullptr)) clReleaseMemObject(made);
  }

  const cl_context_properties gl = current_gl.context;
  const cl_context_properties display = current_gl.display;
  const cl_context_properties key = current_gl.display_property;
  const cl_context_properties other_key = key == CL_GLX_DISPLAY_KHR ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR;
};

TEST_F(Properties, several_window_systems) {
  trips([&] { try_list({CL_GL_CONTEXT_KHR, gl, key, display, other_key, display}); });
  passes([&] { try_list({CL_GL_CONTEXT_KHR, gl, key, display, other_key, 0}); });
}

TEST_F(Properties, window_system_absent) {
  trips([&] { try_list({CL_GL_CONTEXT_KHR, gl, CL_WGL_HDC_KHR, display}); });
  passes([&] { try_list({CL_GL_CONTEXT_KHR, gl, key, display, CL_WGL_HDC_KHR, 0}); });
}

TEST_F(Properties, context_without_display) {
  trips([&] { try_list({CL_GL_CONTEXT_KHR, gl}); });
  passes([&] { try_list({CL_GL_CONTEXT_KHR, 0}); });
}

TEST_F(Properties, context_of_another_display) {
  if (!current_gl.other_display) GTEST_SKIP() << "this window system has one display";
  trips([&] { try_context(gl, current_gl.other_display); });
  passes([&] { try_context(gl, display); });
}

TEST_F(Properties, handle_not_live) {
  const cl_context_properties second = current_gl.make_context(gl);
  passes([&] { try_context(second, display); });
  current_gl.destroy_context(second);
  trips([&] { try_context(INTPTR_MAX, display); });
  trips([&] { try_context(gl, INTPTR_MAX); });
}

TEST_F(Properties, address_of_handle) {
  trips([&] { try_context(address_of(gl), display); });
  trips([&] { try_context(gl, address_of(display)); });
  passes([&] { try_context(gl, display); });
}

TEST_F(Properties, truncated_handle) {
  if (static_cast<cl_uint>(gl) == gl) GTEST_SKIP() << "handles fit 32 bits";
  trips([&] { try_context(static_cast<cl_uint>(gl), display); });
  trips([&] { try_context(gl, static_cast<cl_int>(display)); });
  passes([&] { try_context(gl, display); });
}

TEST_F(Properties, null_gl_properties) {
  cl_context plain = nullptr;
  passes([&] { plain = context_from({CL_GL_CONTEXT_KHR, 0, key, 0}); });
  trips([&] { try_to_share(plain, new_gl_buffer()); });
  clReleaseContext(plain);
}

TEST_F(Properties, no_gl_properties) {
  cl_context plain = nullptr;
  passes([&] { plain = context_from({}); });
  trips([&] { try_to_share(plain, new_gl_buffer()); });
  clReleaseContext(plain);
}

TEST_F(Properties, gl_context_destroyed) {
  const cl_context_properties own = current_gl.make_context(0);
  current_gl.make_current(own);
  const GLuint buffer = new_gl_buffer();
  cl_context sharing = context_from({CL_GL_CONTEXT_KHR, own, key, display});
  current_gl.destroy_context(own);
  passes([&] { try_to_share(sharing, buffer); });  // It lives for as long as it is current.
  current_gl.make_current(gl);
  trips([&] { try_to_share(sharing, buffer); });
  passes([&] { clReleaseContext(sharing); });
}

TEST_F(Properties, display_closed) {
  if (!current_gl.close_display) GTEST_SKIP() << "this window system keeps a display while it is in use";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto close_and = [&](bool goes_on) {
    cl_mem shared = new_shared_buffer();
    current_gl.close_display();
    if (goes_on) acquire(shared);
    clReleaseMemObject(shared);
    std::_Exit(0);
  };
  trips([&] { EXPECT_EXIT(close_and(true), testing::ExitedWithCode(0), ""); });
  passes([&] { EXPECT_EXIT(close_and(false), testing::ExitedWithCode(0), ""); });
}

using Wrapping = Watched;

TEST_F(Wrapping, wrong_gl_context) {
  const GLuint buffer = new_gl_buffer();
  glFinish();
  in_another_context(true, [&] { passes([&] { share_buffer(buffer); }); });
  in_another_context(false, [&] { trips([&] { share_buffer(new_gl_buffer()); }); });
  cl_mem shared = share_buffer(buffer);
  in_another_context(false, [&] { passes([&] { take_turn(shared); }); });
}

TEST_F(Wrapping, invalid_flags) {
  trips([&] { share_texture(make_texture(), CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY); });
  passes([&] { share_texture(make_texture(), CL_MEM_WRITE_ONLY); });
}

TEST_F(Wrapping, invalid_target) {
  GLuint cube = 0;
  glGenTextures(1, &cube);
  glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
  glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_RGBA8, 4, 4);
  trips([&] { share_texture(cube, CL_MEM_READ_WRITE, 0, GL_TEXTURE_CUBE_MAP); });
  trips([&] { share_texture(cube, CL_MEM_READ_WRITE, 0, GL_RENDERBUFFER); });
  passes([&] { share_texture(cube, CL_MEM_READ_WRITE, 0, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y); });
}

TEST_F(Wrapping, no_such_gl_object) {
  const GLuint texture = make_texture();
  passes([&] {
    clReleaseMemObject(clCreateFromGLTexture(context, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, texture, nullptr));
  });
  glDeleteTextures(1, &texture);
  trips([&] { share_texture(texture); });
  trips([&] { share_buffer(0); });
}

TEST_F(Wrapping, wrong_target) {
  const GLuint texture = make_texture();
  const GLuint bound = make_texture();
  trips([&] { share_texture(texture, CL_MEM_READ_WRITE, 0, GL_TEXTURE_3D); });
  glEnable(0);  // The program's own error and binding must outlast the look.
  passes([&] { share_texture(texture); });
  EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
  GLint binding = 0;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &binding);
  EXPECT_EQ(static_cast<GLuint>(binding), bound);
}

TEST_F(Wrapping, no_storage) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  trips([&] { share_texture(texture); });
  trips([&] { share_buffer(make_gl_buffer({})); });
  passes([&] { share_buffer(make_gl_buffer({0})); });
}

TEST_F(Wrapping, level_out_of_range) {
  const GLuint texture = make_texture(GL_RGBA8, 2);
  trips([&] { share_texture(texture, CL_MEM_READ_WRITE, 2); });
  trips([&] { share_texture(texture, CL_MEM_READ_WRITE, -1); });
  passes([&] { share_texture(texture, CL_MEM_READ_WRITE, 1); });
}

TEST_F(Wrapping, incomplete_texture) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  trips([&] { share_texture(texture); });
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  passes([&] { share_texture(texture); });
}

TEST_F(Wrapping, unshareable_image) {
  const auto share_with_samples = [&](GLsizei samples) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, 4, 4);
    keep(clCreateFromGLRenderbuffer(context, CL_MEM_READ_WRITE, renderbuffer, nullptr));
  };
  trips([&] { share_with_samples(4); });
  passes([&] { share_with_samples(0); });
}

TEST_F(Wrapping, unshareable_format) {
  trips([&] { share_texture(make_texture(GL_RGB565)); });
  passes([&] { share_texture(make_texture(GL_RGBA16F)); });
}

TEST_F(Wrapping, optional_format) {
  trips([&] { share_texture(make_texture(GL_DEPTH_COMPONENT32F)); });
  passes([&] { share_texture(make_texture(GL_R32F)); });
}

TEST_F(Wrapping, wrapped_repeatedly) {
  const GLuint buffer = new_gl_buffer();
  passes([&] {
    for (int i = 0; i < 8; ++i) clReleaseMemObject(clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, buffer, nullptr));
    for (int i = 0; i < 3; ++i) share_buffer(buffer);
  });
  trips([&] { share_buffer(buffer); });
}

TEST_F(Wrapping, fails_on_other_driver) {
  const auto take_a_part_of = [&](cl_mem buffer) {
    const cl_buffer_region region{0, 16};
    keep(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
  };
  trips([&] { take_a_part_of(new_shared_buffer()); });
  passes([&] { take_a_part_of(keep(clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr))); });

  const auto share_array = [&](GLsizei levels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, levels, GL_RGBA8, 4, 4, 2);
    share_texture(texture, CL_MEM_READ_WRITE, 0, GL_TEXTURE_2D_ARRAY);
  };
  trips([&] { share_array(2); });
  passes([&] { share_array(1); });
}

class Arguments : public Watched {
 protected:
  void set(cl_uint index, cl_mem memory) const { clSetKernelArg(kernel, index, sizeof memory, &memory); }

  void SetUp() override {
    Watched::SetUp();
    kernel = kernel_from(
        "kernel void take(global float* any, global const float* input, read_only image2d_t source,"
        "                 write_only image2d_t target, read_only image3d_t volume, uint count, ulong wide) {}");
  }

  cl_kernel kernel = nullptr;
};

TEST_F(Arguments, argument_kind) {
  cl_mem image = share_texture(make_texture());
  cl_mem buffer = new_shared_buffer();
  trips([&] { set(0, image); });
  trips([&] { set(2, buffer); });
  trips([&] { set(4, image); });
  passes([&] {
    set(0, buffer);
    set(2, image);
  });
}

TEST_F(Arguments, argument_access) {
  cl_mem readable = share_texture(make_texture(), CL_MEM_READ_ONLY);
  cl_mem writable = share_texture(make_texture(), CL_MEM_WRITE_ONLY);
  cl_mem output = keep(clCreateFromGLBuffer(context, CL_MEM_WRITE_ONLY, new_gl_buffer(), nullptr));
  trips([&] { set(3, readable); });
  trips([&] { set(2, writable); });
  trips([&] { set(1, output); });
  passes([&] {
    set(0, output);
    set(0, keep(clCreateFromGLBuffer(context, CL_MEM_READ_ONLY, new_gl_buffer(), nullptr)));
    set(2, readable);
    set(3, writable);
  });
}

TEST_F(Arguments, gl_name_as_argument) {
  const GLuint name = new_gl_buffer();
  const cl_ulong wide = name;
  share_buffer(name);
  trips([&] { clSetKernelArg(kernel, 0, sizeof name, &name); });
  trips([&] { clSetKernelArg(kernel, 2, sizeof name, &name); });
  passes([&] {
    clSetKernelArg(kernel, 5, sizeof name, &name);
    clSetKernelArg(kernel, 6, sizeof wide, &wide);
    set(0, nullptr);
  });
}

}  // namespace
}  // namespace clgl::reference::tests
