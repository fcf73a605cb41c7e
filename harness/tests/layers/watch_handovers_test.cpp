// Findings about whose turn it is with a shared object.
#include "handovers.hpp"

namespace clgl::reference::tests {
namespace {

// Made before the layer is loaded, and so destroyed after all that the layer registers for the exit.
struct LastDestructor {
  ~LastDestructor() { action(); }

  std::function<void()> action = [] {};
} last_destructor;

TEST_F(Handovers, invalid_object_list) {
  trips([&] { clEnqueueAcquireGLObjects(queue, 0, &shared, 0, nullptr, nullptr); });
  trips([&] { clEnqueueAcquireGLObjects(queue, 1, &shared, 1, nullptr, nullptr); });
  passes([&] { clEnqueueAcquireGLObjects(queue, 0, nullptr, 0, nullptr, nullptr); });
}

TEST_F(Handovers, object_not_shared) {
  cl_mem plain = keep(clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr));
  passes([&] { clGetGLObjectInfo(plain, nullptr, nullptr); });
  trips([&] {
    const cl_mem both[] = {shared, plain};
    clEnqueueAcquireGLObjects(queue, 2, both, 0, nullptr, nullptr);
    fill(queue, shared);  // What follows from the refusal is no mistake of its own.
    release_and_wait();
  });
}

TEST_F(Handovers, object_of_another_context) {
  const cl_context_properties list[] = {CL_GL_CONTEXT_KHR, current_gl.context, current_gl.display_property,
                                        current_gl.display, 0};
  cl_context other = clCreateContext(list, 1, &device, nullptr, nullptr, nullptr);
  cl_mem foreign = keep(clCreateFromGLBuffer(other, CL_MEM_READ_WRITE, buffer, nullptr));
  trips([&] { take_turn(foreign); });
  passes([&] { take_turn(shared); });
  clReleaseContext(other);
}

TEST_F(Handovers, acquired_twice) {
  trips([&] { take_turn(shared, [&] { acquire(shared); }); });
  passes([&] {
    take_turn(shared, [&] { take_turn(image); });
    take_turn(shared);
  });
}

TEST_F(Handovers, released_without_acquire) {
  trips([&] { release_and_wait(); });
  passes([&] { take_turn(shared); });
}

TEST_F(Handovers, used_without_acquire) {
  cl_kernel kernel = kernel_from("kernel void clear(global int* a) { a[0] = 0; }");
  const auto launch = [&] { clEnqueueTask(queue, kernel, 0, nullptr, nullptr); };
  passes([&] {
    clSetKernelArg(kernel, 0, sizeof shared, &shared);
    clRetainKernel(kernel);
    clReleaseKernel(kernel);
    take_turn(shared, launch);
  });
  trips(launch);
  cl_kernel clone = clCloneKernel(kernel, nullptr);
  trips([&] { clEnqueueTask(queue, clone, 0, nullptr, nullptr); });
  clReleaseKernel(clone);
  trips([&] { fill(queue, shared); });
  cl_mem plain = keep(clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr));
  clSetKernelArg(kernel, 0, sizeof plain, &plain);
  passes(launch);
}

TEST_F(Handovers, destroyed_while_acquired) {
  passes([&] {
    clRetainMemObject(shared);
    take_turn(shared, [&] { clReleaseMemObject(shared); });
  });
  cl_mem doomed = clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, spare_buffer, nullptr);
  acquire(doomed);
  clFinish(queue);
  trips([&] { clReleaseMemObject(doomed); });
}

TEST_F(Handovers, never_released) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto end_with = [&](int status) {
    acquire(shared);
    clFinish(queue);
    std::exit(status);
  };
  trips([&] { EXPECT_EXIT(end_with(0), testing::ExitedWithCode(0), ""); });
  passes([&] { EXPECT_EXIT(end_with(1), testing::ExitedWithCode(1), ""); });
  passes([&] {
    EXPECT_EXIT((
                    last_destructor.action = [&] { release_and_wait(); }, end_with(0)),
                testing::ExitedWithCode(0), "");
  });
}

TEST_F(Handovers, gl_use_while_acquired) {
  const Bytes bytes(64);
  const auto upload = [&](GLuint to) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, to);
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, 4, bytes.data());
  };
  trips([&] { take_turn(shared, [&] { draw_from_it(); }); });
  trips([&] { take_turn(shared, [&] { upload(buffer); }); });
  trips([&] { take_turn(image, [&] { draw(spare_buffer, texture, spare_target); }); });
  trips([&] { take_turn(image, [&] { draw(spare_buffer, spare_texture, texture); }); });
  trips([&] { take_turn(shared, [&] { in_another_context(true, [&] { upload(buffer); }); }); });
  passes([&] {
    take_turn(shared, [&] {
      draw(spare_buffer, texture, spare_target);
      upload(spare_buffer);
      glBindBuffer(GL_ARRAY_BUFFER, buffer);  // Bound is not used.
      in_another_context(false, [&] {
        glBindBuffer(GL_COPY_WRITE_BUFFER, current_gl.es ? buffer : new_gl_buffer());
        glBufferData(GL_COPY_WRITE_BUFFER, 4, nullptr, GL_STATIC_DRAW);
      });
    });
    take_turn(image, [&] {
      glBindTexture(GL_TEXTURE_2D, texture);  // on a unit that the shader does not read
      draw_from_it();
    });
  });

  GLuint cube = 0;
  glGenTextures(1, &cube);
  glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
  glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_RGBA8, 4, 4);
  cl_mem first_face = share_texture(cube, CL_MEM_READ_WRITE, 0, GL_TEXTURE_CUBE_MAP_POSITIVE_X);
  passes([&] {
    take_turn(first_face, [&] {
      glCopyImageSubData(spare_texture, GL_TEXTURE_2D, 0, 0, 0, 0, cube, GL_TEXTURE_CUBE_MAP, 0, 0, 0, 3, 1, 1, 1);
    });
  });
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  passes([&] { take_turn(image, [&] { draw(spare_buffer, spare_texture, texture); }); });
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

  const GLuint chain = make_texture(GL_RGBA8, 2);
  cl_mem second_level = share_texture(chain, CL_MEM_READ_WRITE, 1);
  const auto write_level = [&](GLint level) {
    glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
  };
  passes([&] { take_turn(second_level, [&] { write_level(0); }); });
  trips([&] { take_turn(second_level, [&] { write_level(1); }); });
}

TEST_F(Handovers, mapped_in_gl) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  passes([&] { take_turn(shared); });
  glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
  trips([&] { take_turn(shared); });
  glUnmapBuffer(GL_ARRAY_BUFFER);
}

TEST_F(Handovers, respecified_while_shared) {
  passes([&] {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 64, nullptr, GL_DYNAMIC_DRAW);
    take_turn(share_buffer(buffer));  // The old memory object is not used again.
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 8, 8);
    EXPECT_EQ(glGetError(), GLenum{GL_INVALID_OPERATION});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    take_turn(image);
  });
  trips([&] { take_turn(shared); });
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
  trips([&] { take_turn(image); });
}

TEST_F(Handovers, deleted_while_shared) {
  passes([&] { glDeleteTextures(1, &texture); });
  trips([&] {
    const cl_mem both[] = {shared, image};
    clEnqueueAcquireGLObjects(queue, 2, both, 0, nullptr, nullptr);
    fill(queue, shared);
    clEnqueueReleaseGLObjects(queue, 2, both, 0, nullptr, nullptr);
    clFinish(queue);
  });
}

}  // namespace
}  // namespace clgl::reference::tests
