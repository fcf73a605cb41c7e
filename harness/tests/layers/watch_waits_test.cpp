// Findings about the waits between the turns of GL and OpenCL with a shared object.
#include <atomic>
#include <thread>

#include "handovers.hpp"

namespace clgl::reference::tests {
namespace {

using Waits = Handovers;

TEST_F(Waits, gl_not_finished) {
  const auto turn_elsewhere = [&](const std::vector<cl_event>& waits = {}) {
    glFlush();
    on_another_thread([&] {
      clReleaseEvent(acquire_on(queue, waits));
      release_and_wait();
    });
  };
  trips([&] {
    draw_from_it();
    turn_elsewhere();
  });
  trips([&] {
    GLsync too_early = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    draw_from_it();
    glClientWaitSync(too_early, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    glDeleteSync(too_early);
    turn_elsewhere();
  });
  passes([&] {
    draw_without_it();
    turn_elsewhere();

    draw_from_it();
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    glDeleteSync(fence);
    turn_elsewhere();

    draw_from_it();
    fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    cl_event drawn = clCreateEventFromGLsyncKHR(context, fence, nullptr);
    turn_elsewhere({drawn});
    clReleaseEvent(drawn);
    glDeleteSync(fence);
  });
  passes([&] {
    cl_event gate = clCreateUserEvent(context, nullptr);
    on_another_thread([&] { clReleaseEvent(acquire_on(queue, {gate})); });
    draw_from_it();
    glFinish();
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
    release_and_wait();
  });
}

TEST_F(Waits, cl_not_finished) {
  const auto draw_after = [&](const std::function<void(cl_event)>& wait) {
    glFinish();
    on_another_thread([&] {
      acquire(shared);
      clFinish(queue);  // too early to count
      cl_event released = release_on(queue);
      wait(released);
      clReleaseEvent(released);
    });
    draw_from_it();
    clFinish(queue);
  };
  trips([&] { draw_after([](cl_event) {}); });
  trips([&] { draw_after([&](cl_event) { clFinish(new_queue()); }); });

  cl_mem plain = keep(clCreateBuffer(context, CL_MEM_READ_WRITE, 4, nullptr, nullptr));
  cl_int value = CL_QUEUED;
  passes([&] { draw_after([](cl_event released) { clWaitForEvents(1, &released); }); });
  passes([&] {
    draw_after([&](cl_event released) {
      while (value > CL_COMPLETE)
        clGetEventInfo(released, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof value, &value, nullptr);
    });
  });
  passes([&] {
    draw_after([&](cl_event) { clEnqueueReadBuffer(queue, plain, CL_TRUE, 0, 4, &value, 0, nullptr, nullptr); });
  });
  passes([&] {
    draw_after([&](cl_event released) {
      cl_command_queue other = new_queue();
      fill(other, plain, {released});
      clFinish(other);
    });
  });
  passes([&] {
    draw_after([&](cl_event released) {
      std::atomic<bool> called = false;
      clSetEventCallback(
          released, CL_COMPLETE, [](cl_event, cl_int, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; },
          &called);
      while (!called) std::this_thread::yield();
    });
  });
}

TEST_F(Waits, implicit_sync_at_acquire) {
  const auto frame = [&] {
    acquire(shared);
    release_and_wait();
    draw_from_it();
  };
  passes(frame);
  trips(frame);
  glFinish();
  passes(frame);

  // Once many draws have given no cause for suspicion they are not inspected, until an acquire does not wait.
  for (int i = 0; i < 5000; ++i) glClear(0);
  glGetError();  // There is no framebuffer.
  glFinish();
  passes(frame);
  ids_named_by(frame);
  trips(frame);
}

TEST_F(Waits, implicit_sync_at_release) {
  acquire(shared);
  release(shared);
  passes([&] { draw_without_it(); });
  trips([&] { draw_from_it(); });
  take_turn(shared);
  passes([&] { draw_from_it(); });
}

TEST_F(Waits, unordered_commands) {
  const auto use_on = [&](cl_command_queue first, cl_command_queue second, bool use_waits, bool release_waits) {
    using Events = std::vector<cl_event>;
    cl_event acquired = acquire_on(first);
    cl_event filled = nullptr;
    fill(second, shared, use_waits ? Events{acquired} : Events{}, &filled);
    clFlush(second);
    cl_event released = release_on(first, release_waits ? Events{acquired, filled} : Events{acquired});
    clFinish(second);
    clFinish(first);
    for (cl_event event : {acquired, filled, released}) clReleaseEvent(event);
  };
  cl_command_queue unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  for (const auto& queues : {std::pair(queue, new_queue()), std::pair(unordered, unordered)}) {
    trips([&] { use_on(queues.first, queues.second, false, true); });
    trips([&] { use_on(queues.first, queues.second, true, false); });
    passes([&] { use_on(queues.first, queues.second, true, true); });
  }
  passes([&] {
    use_on(queue, queue, false, false);
    clReleaseEvent(acquire_on(unordered));
    clEnqueueBarrierWithWaitList(unordered, 0, nullptr, nullptr);
    fill(unordered, shared);
    clFinish(unordered);
    release_and_wait();
  });
}

TEST_F(Waits, fence_event_outside_acquire) {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  cl_event event = clCreateEventFromGLsyncKHR(context, fence, nullptr);
  glFinish();
  trips([&] { clEnqueueMarkerWithWaitList(queue, 1, &event, nullptr); });
  passes([&] {
    clReleaseEvent(acquire_on(queue, {event}));
    release_and_wait();
  });
  clReleaseEvent(event);
  glDeleteSync(fence);
}

}  // namespace
}  // namespace clgl::reference::tests
