// What a driver does about the mistakes for which the specification promises nothing.

#include "support/shared_object.hpp"

namespace clgl {

struct Misuse : SharingTest {
  static Traits traits() { return combined({SharingTest::traits(), may_hang()}); }

  bool try_acquire(std::vector<cl_mem> list) {
    return observe(
        clEnqueueAcquireGLObjects(queue(), static_cast<cl_uint>(list.size()), list.data(), 0, nullptr, nullptr));
  }

  void try_release(std::vector<cl_mem> list) {
    observe(clEnqueueReleaseGLObjects(queue(), static_cast<cl_uint>(list.size()), list.data(), 0, nullptr, nullptr));
    observe(clFinish(queue()));
  }

  SharedObject buffer() { return {compute(), ObjectKind::buffer}; }
};

CLGL_TEST(Misuse, UseWithoutAcquire, observes("ACQ-36")) {
  const auto object = buffer();
  observe(object.read_in_cl() == object.content() ? "OpenCL sees GL's data" : "OpenCL does not see GL's data");
}

CLGL_TEST(Misuse, GlReadsWhileOpenClHolds, observes("ACQ-37")) {
  const auto object = buffer();
  const auto held = acquire({object});
  object.add_in_cl(1);
  finish();
  observe(object.read_in_gl() == plus(object.content(), 1) ? "GL sees OpenCL's data" : "GL does not see OpenCL's data");
}

CLGL_TEST(Misuse, AcquireTwice, observes("ACQ-38"), isolated()) {
  const auto object = buffer();
  try_acquire({object});
  try_acquire({object});
  try_release({object});
}

CLGL_TEST(Misuse, ReleaseWithoutAcquire, observes("ACQ-38"), isolated()) { try_release({buffer()}); }

CLGL_TEST(Misuse, ObjectListedTwice, observes("ACQ-38"), isolated()) {
  const auto object = buffer();
  if (try_acquire({object, object})) try_release({object, object});
}

CLGL_TEST(Misuse, ObjectOfAnotherContext, observes("ACQ-39"), isolated()) {
  SharingCompute other(route(), device(), gl_context());
  const SharedObject object(other, ObjectKind::buffer);
  if (try_acquire({object})) try_release({object});
}

CLGL_TEST(Misuse, EventOfAnEmptyAcquire, observes("ACQ-40")) {
  cl::Event event;
  if (observe(clEnqueueAcquireGLObjects(queue(), 0, nullptr, 0, nullptr, event.receive())))
    observe(event ? "there is an event" : "there is no event");
}

}  // namespace clgl
