// What clEnqueueAcquireGLObjects and clEnqueueReleaseGLObjects must refuse. Both have the same list of errors.

#include "support/shared_object.hpp"

namespace clgl {
namespace {

enum class Handover { acquire, release };

Cases<Handover> handovers(const char* acquire_rule, const char* release_rule) {
  return {{"acquire", Handover::acquire, covers(acquire_rule)}, {"release", Handover::release, covers(release_rule)}};
}

// A call that is not refused at all breaks the row of its error, and not the one about its event.
Cases<Handover> refused_handovers() {
  return {{"acquire", Handover::acquire, covers("ACQ-07", "ACQ-09", "ACQ-12")},
          {"release", Handover::release, covers("ACQ-23", "ACQ-25", "ACQ-28")}};
}

auto call_for(Handover handover) {
  return handover == Handover::acquire ? clEnqueueAcquireGLObjects : clEnqueueReleaseGLObjects;
}

// An object for which the call would be right, so that only one thing is wrong with it.
class ReadyObject : public SharedObject {
 public:
  ReadyObject(SharingCompute& sharing, Handover handover)
      : SharedObject(sharing, ObjectKind::buffer), handover_(handover), queue_(sharing.queue()) {
    if (handover == Handover::release) check(clEnqueueAcquireGLObjects(queue_, 1, address(), 0, nullptr, nullptr));
  }

  // Passes the status on. After a success the object has changed hands, and undoing that twice can hang a driver.
  cl_int after(cl_int status) {
    handed_over_ |= status == CL_SUCCESS;
    return status;
  }

  ~ReadyObject() {
    if (handed_over_ == (handover_ == Handover::acquire))
      clEnqueueReleaseGLObjects(queue_, 1, address(), 0, nullptr, nullptr);
    clFinish(queue_);
  }

 private:
  Handover handover_;
  cl_command_queue queue_;
  bool handed_over_ = false;
};

}  // namespace

struct AcquireErrors : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), time_limit(20)}); }
};

CLGL_TEST_P(AcquireErrors, LeaveNoEvent, refused_handovers()) {
  cl_event event = nullptr;
  const auto released = [](const char* list) {
    return fmt::format("Expected: (call_for(param)(queue(), 1, {}, 0, nullptr, &event)) != (0), actual: 0 vs 0", list);
  };
  checking("ACQ-09", "ACQ-25");
  EXPECT_CL_REFUSAL(call_for(param)(queue(), 1, nullptr, 0, nullptr, &event), released("nullptr"));
  checking("ACQ-12", "ACQ-28");
  EXPECT_CL_REFUSAL(call_for(param)(queue(), 1, make_buffer(64).address(), 0, nullptr, &event),
                    released("make_buffer(64).address()"));
  checking("ACQ-07", "ACQ-23");
  notes::in_c(event == nullptr, "$event == NULL");
  EXPECT_FALSE(event);
}

CLGL_TEST_P(AcquireErrors, ListWithoutACount, handovers("ACQ-08", "ACQ-24")) {
  const ReadyObject object(compute(), param);
  EXPECT_CL_ERROR(call_for(param)(queue(), 0, object.address(), 0, nullptr, nullptr), CL_INVALID_VALUE);
}

CLGL_TEST_P(AcquireErrors, CountWithoutAList, handovers("ACQ-09", "ACQ-25")) {
  EXPECT_CL_ERROR(call_for(param)(queue(), 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

CLGL_TEST_P(AcquireErrors, NullObject, handovers("ACQ-10", "ACQ-26")) {
  ReadyObject object(compute(), param);
  const std::array<cl_mem, 2> list{object, nullptr};
  EXPECT_CL_ERROR(call_for(param)(queue(), 1, &list[1], 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
  EXPECT_CL_ERROR(object.after(call_for(param)(queue(), 2, list.data(), 0, nullptr, nullptr)), CL_INVALID_MEM_OBJECT);
}

CLGL_TEST_P(AcquireErrors, NullQueue, handovers("ACQ-11", "ACQ-27")) {
  const ReadyObject object(compute(), param);
  EXPECT_CL_ERROR(call_for(param)(nullptr, 1, object.address(), 0, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);
}

CLGL_TEST_P(AcquireErrors, OrdinaryBuffer, handovers("ACQ-12", "ACQ-28")) {
  ReadyObject object(compute(), param);
  const auto ordinary = make_buffer(64);
  const std::array<cl_mem, 2> list{object, ordinary};
  EXPECT_CL_ERROR(call_for(param)(queue(), 1, ordinary.address(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
  EXPECT_CL_ERROR(object.after(call_for(param)(queue(), 2, list.data(), 0, nullptr, nullptr)), CL_INVALID_GL_OBJECT);
}

CLGL_TEST_P(AcquireErrors, EventCountWithoutAList, handovers("ACQ-13", "ACQ-29")) {
  ReadyObject object(compute(), param);
  EXPECT_CL_ERROR(object.after(call_for(param)(queue(), 1, object.address(), 1, nullptr, nullptr)),
                  CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST_P(AcquireErrors, EventListWithoutACount, handovers("ACQ-13", "ACQ-29")) {
  ReadyObject object(compute(), param);
  const auto event = compute().add_by_kernel(make_buffer(noise(16)), 1);
  EXPECT_CL_ERROR(object.after(call_for(param)(queue(), 1, object.address(), 0, event.address(), nullptr)),
                  CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST_P(AcquireErrors, NullEvent, handovers("ACQ-14", "ACQ-30")) {
  ReadyObject object(compute(), param);
  EXPECT_CL_ERROR(object.after(call_for(param)(queue(), 1, object.address(), 1, cl::Event().address(), nullptr)),
                  CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST_P(AcquireErrors, QueueOfAnOrdinaryContext, handovers("ACQ-15", "ACQ-31"), may_corrupt()) {
  ReadyObject object(compute(), param);
  EXPECT_CL_ERROR(object.after(call_for(param)(plain().queue(), 1, object.address(), 0, nullptr, nullptr)),
                  CL_INVALID_CONTEXT, CL_INVALID_GL_OBJECT, CL_INVALID_MEM_OBJECT);
}

}  // namespace clgl
