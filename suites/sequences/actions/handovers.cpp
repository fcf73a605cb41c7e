// Acquiring and releasing, with each way of synchronising GL and OpenCL.

#include <thread>

#include "sequences/engine/world.hpp"
#include "support/events.hpp"
#include "support/slow_cl.hpp"

namespace clgl::sequence {
namespace {

// One acquire or release of all the views of a step's objects.
class Handover {
 public:
  Handover(World& world, const Step& step)
      : world_(world),
        step_(step),
        sharing_(world.sharing(world.state.object_of(step).context)),
        queue_(world.queue(world.state.object_of(step).context, step.queue)) {
    for (const ObjectName name : step.objects) {
      for (const auto& [view, memory] : world.objects.at(name).views) objects_.push_back(memory);
    }
  }

  cl_context context() const { return sharing_.context(); }
  cl_command_queue queue() const { return queue_; }

  // Another queue than the first takes its place in the first one's order, by events. Call it on the step's thread.
  cl::Event enqueue(bool gives_event, cl_event fence = nullptr) {
    std::vector<cl_event> after;
    if (fence != nullptr) after.push_back(fence);
    if (step_.queue != Queue::first) after.push_back(before_ = marker_in(sharing_.queue()));
    cl::Event done;
    const auto call = step_.action->verb == Verb::acquire ? &Route::acquire : &Route::release;
    check((sharing_.route().*call)(queue_, objects_, after, gives_event || before_ ? done.receive() : nullptr));
    if (before_) {
      check(clFlush(queue_));
      continue_after(done, sharing_.queue());
    }
    return done;
  }

  // For an event that is complete.
  void expect_type_and_order(cl_event done) const {
    const bool acquires = step_.action->verb == Verb::acquire;
    if (world_.is_by_gl_sharing()) {
      checking_for({}, acquires ? "ACQ-06" : "ACQ-22");
      const cl_command_type type = acquires ? CL_COMMAND_ACQUIRE_GL_OBJECTS : CL_COMMAND_RELEASE_GL_OBJECTS;
      ASSERT_EQ(info<cl_command_type>(done, CL_EVENT_COMMAND_TYPE), type) << cl_names("the event's type");
    }
    if (!before_) return;
    checking_for({}, acquires ? "ACQ-04" : "ACQ-20");
    EXPECT_EQ(status_of(before_), CL_COMPLETE)
        << cl_names("the status of the event in the wait list", khronos::execution_status);
  }

  void acquire(cl_event fence = nullptr) {
    world_.on(step_.thread, [&] { enqueue(false, fence); });
  }

 private:
  World& world_;
  const Step& step_;
  SharingCompute& sharing_;
  cl_command_queue queue_;
  std::vector<cl_mem> objects_;
  cl::Event before_;
};

void acquire_after_finish(World& world, const Step& step) {
  Handover handover(world, step);
  world.finish_gl();
  handover.acquire();
}

void acquire_and_wait(World& world, const Step& step) {
  Handover handover(world, step);
  world.finish_gl();
  world.on(step.thread, [&] {
    const cl::Event done = handover.enqueue(true);
    wait_for(done);
    handover.expect_type_and_order(done);
  });
}

void acquire_after_client_wait(World& world, const Step& step) {
  Handover handover(world, step);
  world.on(world.busy_gl().value_or(Thread::main), [] {
    constexpr GLuint64 a_minute = 60'000'000'000;
    const GLenum outcome = glClientWaitSync(gl::Fence(), 0, a_minute);
    if (outcome != GL_ALREADY_SIGNALED && outcome != GL_CONDITION_SATISFIED)
      throw std::runtime_error("GL's fence was not signalled");
  });
  world.note_gl_finished();
  handover.acquire();
}

void acquire_implicitly(World& world, const Step& step) {
  Handover handover(world, step);
  if (world.busy_gl() != step.thread) world.finish_gl();
  handover.acquire();
}

void expect_a_fence_event(cl_event event, const gl::Fence& fence) {
  checking_for({}, "SYNC-18");
  ASSERT_EQ(info<cl_command_type>(event, CL_EVENT_COMMAND_TYPE), cl_command_type{CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR})
      << cl_names("the event's type");
  checking_for({}, "SYNC-21");
  const cl_int waited = clWaitForEvents(1, &event);
  if (waited == CL_INVALID_EVENT) return;
  check(waited);
  GLint status = 0;
  glGetSynciv(fence, GL_SYNC_STATUS, 1, nullptr, &status);
  EXPECT_EQ(status, GL_SIGNALED) << gl_names("the status of the fence that was waited for");
}

enum class FenceUse { kept, deleted, examined };

template <FenceUse use>
void acquire_behind_a_fence(World& world, const Step& step) {
  Handover handover(world, step);
  cl::Event event;
  world.on(world.busy_gl().value_or(Thread::main), [&] {
    gl::Fence& fence = world.keep(std::make_shared<gl::Fence>());
    event = created(clCreateEventFromGLsyncKHR(handover.context(), fence, errcode()));
    if (use == FenceUse::deleted) fence.destroy();
    if (use == FenceUse::examined) expect_a_fence_event(event, fence);
  });
  handover.acquire(event);
}

Action releasing(std::string_view way, void (*release_and_wait)(Handover&)) {
  return {Verb::release, way, [release_and_wait](World& world, const Step& step) {
            Handover handover(world, step);
            world.on(step.thread, [&] { release_and_wait(handover); });
          }};
}

void release_and_finish(Handover& handover) {
  handover.enqueue(false);
  check(clFinish(handover.queue()));
}

void release_and_wait_for_event(Handover& handover) {
  const cl::Event done = handover.enqueue(true);
  wait_for(done);
  handover.expect_type_and_order(done);
}

void release_and_wait_for_marker(Handover& handover) {
  handover.enqueue(false);
  wait_for(marker_in(handover.queue()));
}

void release_and_poll(Handover& handover) {
  const cl::Event done = handover.enqueue(true);
  check(clFlush(handover.queue()));
  while (status_of(done) > CL_COMPLETE) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_EQ(status_of(done), CL_COMPLETE) << status_names();
}

void CL_CALLBACK keep_promise(cl_event /*event*/, cl_int /*status*/, void* promise) {
  std::unique_ptr<std::promise<void>>(static_cast<std::promise<void>*>(promise))->set_value();
}

void release_and_wait_for_callback(Handover& handover) {
  const cl::Event done = handover.enqueue(true);
  auto called = std::make_unique<std::promise<void>>();
  const auto has_been_called = called->get_future();
  check(clSetEventCallback(done, CL_COMPLETE, keep_promise, called.release()));
  check(clFlush(handover.queue()));
  has_been_called.wait();
}

void release_implicitly(World& world, const Step& step) {
  Handover handover(world, step);
  world.on(step.thread, [&] { handover.enqueue(false); });
  world.note_unawaited_release(step.thread);
}

void keep_cl_busy(World& world, const Step& step) {
  SharingCompute& sharing = world.sharing(step.context);
  SlowCl(sharing).occupy(sharing.queue());
}

bool has_a_gl_context_of_the_group(const State& /*state*/, const Step& step) { return sees_gl_objects(step.thread); }

}  // namespace

Actions handover_actions() {
  const Need gl_event = need::extension("cl_khr_gl_event");
  const auto fenced = [&](std::string_view way, void (*acquire)(World&, const Step&)) {
    return Action{Verb::acquire, way, acquire}
        .needing(gl_event)
        .marked({Mark::gl_sharing})
        .using_feature(Feature::gl_fence)
        .checking("SYNC-26");
  };
  const auto implicit = [&](Verb verb, void (*hand_over)(World&, const Step&)) {
    return Action{verb, "implicit", hand_over}
        .where(has_a_gl_context_of_the_group)
        .needing(gl_event)
        .marked({Mark::gl_sharing})
        .using_feature(Feature::implicit_sync);
  };
  return {
      {Verb::acquire, "", acquire_after_finish},
      {Verb::acquire, "event", acquire_and_wait},
      {Verb::acquire, "client_wait", acquire_after_client_wait},
      implicit(Verb::acquire, acquire_implicitly),
      fenced("fence", acquire_behind_a_fence<FenceUse::kept>),
      fenced("deleted_fence", acquire_behind_a_fence<FenceUse::deleted>),
      fenced("examined_fence", acquire_behind_a_fence<FenceUse::examined>),
      releasing("", release_and_finish),
      releasing("event", release_and_wait_for_event),
      releasing("marker", release_and_wait_for_marker),
      releasing("poll", release_and_poll),
      releasing("callback", release_and_wait_for_callback).using_feature(Feature::event_callback),
      implicit(Verb::release, release_implicitly),
      {Verb::cl_busy, "", keep_cl_busy},
  };
}

}  // namespace clgl::sequence
