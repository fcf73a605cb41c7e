// Acquiring and releasing: lists, events and queues.

#include <algorithm>
#include <deque>

#include "support/events.hpp"
#include "support/shared_object.hpp"
#include "support/threads.hpp"

namespace clgl {

struct Acquire : SharingTest {
  cl::Event enqueue(decltype(clEnqueueAcquireGLObjects) call, cl_command_queue on, const SharedObject& object,
                    cl::WaitList after = {}) {
    cl::Event done;
    check(call(on, 1, object.address(), static_cast<cl_uint>(after.size()), cl::list_or_null(after), done.receive()));
    return done;
  }

  void expect_event(const cl::Event& event, cl_command_type type) {
    const bool acquires = type == CL_COMMAND_ACQUIRE_GL_OBJECTS;
    checking(acquires ? "ACQ-05" : "ACQ-21");
    wait_for(event);
    EXPECT_EQ(status_of(event), CL_COMPLETE) << status_names();
    checking(acquires ? "ACQ-06" : "ACQ-22");
    EXPECT_EQ(info<cl_command_type>(event, CL_EVENT_COMMAND_TYPE), type) << cl_names("CL_EVENT_COMMAND_TYPE");
    EXPECT_TRUE(info<cl_command_queue>(event, CL_EVENT_COMMAND_QUEUE) == queue());
  }

  // The acquire waits for a release that is held back. If it copies early, GL's old bytes replace OpenCL's new ones.
  void expect_acquire_to_copy_late(const SharedObject& object) {
    const auto other = compute().make_queue();
    wait_for(enqueue(clEnqueueAcquireGLObjects, queue(), object));
    wait_for(object.add_in_cl(1));
    // With a GL context current, a release may block until it is done, and nothing could be enqueued behind it.
    on_threads(1, [&](std::size_t) {
      const Gate gate(context());
      const auto released = enqueue(clEnqueueReleaseGLObjects, queue(), object, {gate.address(), 1});
      check(clFlush(queue()));
      wait_for(enqueue(clEnqueueAcquireGLObjects, other, object, {released.address(), 1}));
    });
    EXPECT_BYTES(object.read_in_cl(other), plus(object.content(), 1));
    wait_for(enqueue(clEnqueueReleaseGLObjects, other, object));
  }

  // The release waits for a kernel that is held back. If it copies early, GL does not get the kernel's bytes.
  void expect_release_to_copy_late(const SharedObject& object) {
    const auto other = compute().make_queue();
    wait_for(enqueue(clEnqueueAcquireGLObjects, queue(), object));
    const Gate gate(context());
    const auto added = object.add_in_cl(1, other, {gate.address(), 1});
    check(clFlush(other));
    wait_for(enqueue(clEnqueueReleaseGLObjects, queue(), object, {added.address(), 1}));
    wait_for(added);
    EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
  }

  // Ordered by events alone.
  void expect_increment(const SharedObject& object, cl_command_queue acquiring, cl_command_queue working,
                        cl_command_queue releasing) {
    const auto acquired = enqueue(clEnqueueAcquireGLObjects, acquiring, object);
    check(clFlush(acquiring));
    const auto added = object.add_in_cl(1, working, {acquired.address(), 1});
    check(clFlush(working));
    wait_for(enqueue(clEnqueueReleaseGLObjects, releasing, object, {added.address(), 1}));
    EXPECT_BYTES(object.read_in_gl(), plus(object.content(), 1));
  }
};

CLGL_TEST_P(Acquire, GivesEventsOfItsOwnTypes, object_kinds(),
            covers("ACQ-01", "ACQ-05", "ACQ-06", "ACQ-17", "ACQ-21", "ACQ-22")) {
  const SharedObject object(compute(), param);
  checking("ACQ-01");
  expect_event(enqueue(clEnqueueAcquireGLObjects, queue(), object), CL_COMMAND_ACQUIRE_GL_OBJECTS);
  checking("ACQ-17");
  expect_event(enqueue(clEnqueueReleaseGLObjects, queue(), object), CL_COMMAND_RELEASE_GL_OBJECTS);
}

CLGL_TEST_P(Acquire, TakesAMixedList, numbers({2, 3, 17, 100}), covers("ACQ-02", "ACQ-18"),
            needs(need::images(), need::cl(1, 2))) {
  std::deque<SharedObject> objects;
  for (std::size_t i = 0; i < param; ++i) objects.emplace_back(compute(), static_cast<ObjectKind>(i % 3), nth_seed(i));
  // Twice, since a driver may copy when it wraps and so hide an object that it fails to acquire.
  for (std::size_t cycle = 0; cycle < 2; ++cycle) {
    for (const auto& object : objects) object.write_in_gl(plus(object.content(), 10 * cycle));
    checking("ACQ-02");
    auto held = acquire({objects.begin(), objects.end()});
    // If OpenCL sees all of GL's bytes, what goes wrong from here on is the release's doing.
    const auto arrived = [&](const auto& object) { return object.read_in_cl() == plus(object.content(), 10 * cycle); };
    if (std::ranges::all_of(objects, arrived)) checking("ACQ-18");
    for (const auto& object : objects) object.add_in_cl(1);
    held.release();
    for (const auto& object : objects) ASSERT_BYTES(object.read_in_gl(), plus(object.content(), 10 * cycle + 1));
  }
}

CLGL_TEST(Acquire, ReleasesInOtherGroupsThanItAcquires, covers("ACQ-02", "ACQ-18")) {
  const SharedObject a(compute(), ObjectKind::buffer, Seed::first);
  const SharedObject b(compute(), ObjectKind::buffer, Seed::second);
  const std::array<cl_mem, 2> both{a, b};
  ASSERT_CL_SUCCESS(clEnqueueAcquireGLObjects(queue(), 2, both.data(), 0, nullptr, nullptr));
  b.add_in_cl(1);
  checking("ACQ-18");
  wait_for(enqueue(clEnqueueReleaseGLObjects, queue(), b));
  EXPECT_BYTES(b.read_in_gl(), plus(b.content(), 1));
  a.add_in_cl(2);
  wait_for(enqueue(clEnqueueReleaseGLObjects, queue(), a));
  EXPECT_BYTES(a.read_in_gl(), plus(a.content(), 2));
}

CLGL_TEST_P(Acquire, LeavesOtherObjectsToGl, object_kinds(), covers("ACQ-01", "ACQ-17")) {
  const SharedObject used(compute(), param, Seed::first);
  const SharedObject idle(compute(), param, Seed::second);
  acquire({idle}).release();
  auto held = acquire({used});
  idle.write_in_gl(used.content());
  glFinish();
  used.add_in_cl(1);
  checking("ACQ-17");
  held.release();
  EXPECT_BYTES(idle.read_in_gl(), used.content());
}

CLGL_TEST(Acquire, DoesNothingForNoObjects, covers("ACQ-03", "ACQ-19")) {
  EXPECT_CL_SUCCESS(clEnqueueAcquireGLObjects(queue(), 0, nullptr, 0, nullptr, nullptr));
  EXPECT_CL_SUCCESS(clEnqueueReleaseGLObjects(queue(), 0, nullptr, 0, nullptr, nullptr));
}

CLGL_TEST_P(Acquire, WaitsForItsWaitList, object_kinds(), covers("ACQ-04"), needs(need::cl(1, 1)), time_limit(20)) {
  const SharedObject object(compute(), param);
  {
    const Gate gate(context());
    wait_for(enqueue(clEnqueueAcquireGLObjects, queue(), object, {gate.address(), 1}));
    EXPECT_TRUE(gate.is_open()) << "the acquire was done before its wait list";
  }
  wait_for(enqueue(clEnqueueReleaseGLObjects, queue(), object));
  if (!HasFailure()) expect_acquire_to_copy_late(object);
}

CLGL_TEST_P(Acquire, ReleaseWaitsForItsWaitList, object_kinds(), covers("ACQ-20"), needs(need::cl(1, 1)),
            time_limit(20)) {
  const SharedObject object(compute(), param);
  wait_for(enqueue(clEnqueueAcquireGLObjects, queue(), object));
  {
    const Gate gate(context());
    wait_for(enqueue(clEnqueueReleaseGLObjects, queue(), object, {gate.address(), 1}));
    EXPECT_TRUE(gate.is_open()) << "the release was done before its wait list";
  }
  if (!HasFailure()) expect_release_to_copy_late(object);
}

CLGL_TEST(Acquire, WaitsForEachEventOfItsWaitList, covers("ACQ-04", "ACQ-20"), needs(need::cl(1, 1)), time_limit(20)) {
  const SharedObject object(compute(), ObjectKind::buffer);
  const auto done = compute().add_by_kernel(make_buffer(noise(16)), 1);
  wait_for(done);
  for (const auto& [call, rule] :
       {std::pair{clEnqueueAcquireGLObjects, "ACQ-04"}, {clEnqueueReleaseGLObjects, "ACQ-20"}}) {
    checking(rule);
    const Gate gate(context());
    wait_for(enqueue(call, queue(), object, std::array<cl_event, 3>{done, *gate.address(), done}));
    EXPECT_TRUE(gate.is_open()) << call.name << " was done before its wait list";
  }
}

CLGL_TEST_P(Acquire, ServesEachQueueOfTheContext, object_kinds(), covers("ACQ-33"), time_limit(20)) {
  expect_increment(SharedObject(compute(), param), queue(), compute().make_queue(), queue());
}

CLGL_TEST_P(Acquire, IsReleasedOnAnotherQueue, object_kinds(), covers("ACQ-34"), time_limit(20)) {
  expect_increment(SharedObject(compute(), param), queue(), queue(), compute().make_queue());
}

CLGL_TEST_P(Acquire, WorksOutOfOrder, object_kinds(), covers("ACQ-35"), time_limit(20)) {
  const auto unordered = make_out_of_order_queue();
  expect_increment(SharedObject(compute(), param), unordered, unordered, unordered);
}

CLGL_TEST(Acquire, WorksOnAProfilingQueue, covers("ACQ-35")) {
  const auto profiling = compute().make_queue(CL_QUEUE_PROFILING_ENABLE);
  expect_increment(SharedObject(compute(), ObjectKind::buffer), profiling, profiling, profiling);
}

}  // namespace clgl
