// What clEnqueueAcquireEGLObjectsKHR and clEnqueueReleaseEGLObjectsKHR must refuse.

#include "egl_image/egl_test.hpp"

namespace clgl {
namespace {

Cases<EglHandoverCall> egl_handovers(const Traits& acquire, const Traits& release) {
  return {{"acquire", clEnqueueAcquireEGLObjectsKHR, acquire}, {"release", clEnqueueReleaseEGLObjectsKHR, release}};
}

Cases<EglHandoverCall> egl_handovers(const char* acquire_rule, const char* release_rule) {
  return egl_handovers(covers(acquire_rule), covers(release_rule));
}

// An image for which the call would be right, so that only one thing is wrong with it.
class ReadyImage {
 public:
  ReadyImage(const gl::Context& gl, SharingCompute& sharing, EglHandoverCall call)
      : source_(gl),
        sharing_(sharing),
        image_(wrap_egl_image(sharing.context(), source_.image, CL_MEM_READ_ONLY)),
        call_releases_(call.member == clEnqueueReleaseEGLObjectsKHR.member),
        is_acquired_(call_releases_) {
    if (is_acquired_) check(sharing.enqueue_acquire(image_));
  }
  ~ReadyImage() {
    if (is_acquired_) std::ignore = sharing_.enqueue_release(image_);
    clFinish(sharing_.queue());
  }

  operator cl_mem() const { return image_; }
  const cl_mem* address() const { return image_.address(); }

  // Passes the status on. After a success the image has changed hands, and undoing that twice can hang a driver.
  cl_int after(cl_int status) {
    if (status == CL_SUCCESS) is_acquired_ = !call_releases_;
    return status;
  }

 private:
  EglSource source_;
  SharingCompute& sharing_;
  cl::Memory image_;
  bool call_releases_;
  bool is_acquired_;
};

}  // namespace

struct EglAcquireErrors : EglTest {
  ReadyImage ready_for(EglHandoverCall call) { return {gl_context(), compute(), call}; }
};

// A call that is not refused at all breaks the row of its error, and not the one about its event.
CLGL_TEST_P(EglAcquireErrors, LeaveNoEvent, egl_handovers(covers("EGL-25", "EGL-27"), covers("EGL-39", "EGL-41"))) {
  cl_event event = nullptr;
  checking("EGL-27", "EGL-41");
  EXPECT_CL_ERROR(param(queue(), 1, nullptr, 0, nullptr, &event), CL_INVALID_VALUE);
  checking("EGL-25", "EGL-39");
  notes::in_c(event == nullptr, "$event == NULL");
  EXPECT_FALSE(event);
}

CLGL_TEST_P(EglAcquireErrors, ListWithoutACount, egl_handovers("EGL-26", "EGL-40")) {
  const auto image = ready_for(param);
  EXPECT_CL_ERROR(param(queue(), 0, image.address(), 0, nullptr, nullptr), CL_INVALID_VALUE);
}

CLGL_TEST_P(EglAcquireErrors, CountWithoutAList, egl_handovers("EGL-27", "EGL-41")) {
  EXPECT_CL_ERROR(param(queue(), 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

CLGL_TEST_P(EglAcquireErrors, NullObject, egl_handovers("EGL-28", "EGL-42")) {
  auto image = ready_for(param);
  const std::array<cl_mem, 2> list{image, nullptr};
  EXPECT_CL_ERROR(param(queue(), 1, &list[1], 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
  EXPECT_CL_ERROR(image.after(param(queue(), 2, list.data(), 0, nullptr, nullptr)), CL_INVALID_MEM_OBJECT);
}

CLGL_TEST_P(EglAcquireErrors, ImageOfAnotherContext, egl_handovers("EGL-28", "EGL-42"), may_corrupt()) {
  auto image = ready_for(param);
  EXPECT_CL_ERROR(image.after(param(plain().queue(), 1, image.address(), 0, nullptr, nullptr)), CL_INVALID_MEM_OBJECT);
}

CLGL_TEST_P(EglAcquireErrors, NullQueue, egl_handovers("EGL-29", "EGL-43")) {
  const auto image = ready_for(param);
  EXPECT_CL_ERROR(param(nullptr, 1, image.address(), 0, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);
}

CLGL_TEST_P(EglAcquireErrors, OrdinaryImage, egl_handovers("EGL-30", "EGL-44")) {
  auto image = ready_for(param);
  const auto ordinary = make_image(compute(), CL_MEM_OBJECT_IMAGE2D, noise(format_named("rgba8"), {8, 8}));
  const std::array<cl_mem, 2> list{image, ordinary};
  EXPECT_CL_ERROR(param(queue(), 1, ordinary.address(), 0, nullptr, nullptr), CL_INVALID_EGL_OBJECT_KHR);
  EXPECT_CL_ERROR(image.after(param(queue(), 2, list.data(), 0, nullptr, nullptr)), CL_INVALID_EGL_OBJECT_KHR);
}

CLGL_TEST_P(EglAcquireErrors, EventCountWithoutAList, egl_handovers("EGL-31", "EGL-45")) {
  auto image = ready_for(param);
  EXPECT_CL_ERROR(image.after(param(queue(), 1, image.address(), 1, nullptr, nullptr)), CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST_P(EglAcquireErrors, EventListWithoutACount, egl_handovers("EGL-31", "EGL-45")) {
  auto image = ready_for(param);
  const auto event = compute().add_by_kernel(make_buffer(noise(16)), 1);
  EXPECT_CL_ERROR(image.after(param(queue(), 1, image.address(), 0, event.address(), nullptr)),
                  CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST_P(EglAcquireErrors, NullEvent, egl_handovers("EGL-32", "EGL-46")) {
  auto image = ready_for(param);
  EXPECT_CL_ERROR(image.after(param(queue(), 1, image.address(), 1, cl::Event().address(), nullptr)),
                  CL_INVALID_EVENT_WAIT_LIST);
}

}  // namespace clgl
