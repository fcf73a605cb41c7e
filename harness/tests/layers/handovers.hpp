// A watched session with a shared buffer and a shared texture to hand over, and spare GL objects that are not shared.
#pragma once

#include <thread>

#include "watched_session.hpp"

namespace clgl::reference::tests {

class Handovers : public Watched {
 protected:
  void SetUp() override {
    Watched::SetUp();
    buffer = new_gl_buffer();
    texture = make_texture();
    spare_buffer = new_gl_buffer();
    spare_texture = make_texture();
    spare_target = make_texture();
    shared = share_buffer(buffer);
    image = share_texture(texture);
    glFinish();
  }

  void draw_from_it() const { draw(buffer, spare_texture, spare_target); }
  void draw_without_it() const { draw(spare_buffer, spare_texture, spare_target); }
  static void on_another_thread(const Action& action) { std::thread(action).join(); }

  void release_and_wait() const {
    release(shared);
    clFinish(queue);
  }

  // The caller releases the event.
  cl_event acquire_on(cl_command_queue on, const std::vector<cl_event>& waits = {}) const {
    return enqueue(clEnqueueAcquireGLObjects, on, waits);
  }
  cl_event release_on(cl_command_queue on, const std::vector<cl_event>& waits = {}) const {
    return enqueue(clEnqueueReleaseGLObjects, on, waits);
  }

  GLuint buffer = 0;
  GLuint texture = 0;
  GLuint spare_buffer = 0;
  GLuint spare_texture = 0;
  GLuint spare_target = 0;
  cl_mem shared = nullptr;
  cl_mem image = nullptr;

 private:
  cl_event enqueue(decltype(&clEnqueueAcquireGLObjects) function, cl_command_queue on,
                   const std::vector<cl_event>& waits) const {
    cl_event event = nullptr;
    EXPECT_EQ(function(on, 1, &shared, waits.size(), waits.empty() ? nullptr : waits.data(), &event), CL_SUCCESS);
    clFlush(on);
    return event;
  }
};

}  // namespace clgl::reference::tests
