// What clEnqueueFillImage must refuse.

#include "fill/fill_test.hpp"

namespace clgl {
namespace {

Cases<cl::Box> boxes_outside() {
  return {{"too_wide", {{0, 0, 0}, {17, 8, 1}}},
          {"too_high", {{0, 0, 0}, {16, 9, 1}}},
          {"shifted_right", {{9, 0, 0}, {8, 8, 1}}},
          {"shifted_up", {{0, 8, 0}, {1, 1, 1}}}};
}

Cases<cl::Box> malformed_boxes() {
  return {{"no_width", {{0, 0, 0}, {0, 8, 1}}},
          {"no_height", {{0, 0, 0}, {16, 0, 1}}},
          {"no_depth", {{0, 0, 0}, {16, 8, 0}}},
          {"depth_of_a_2d_image", {{0, 0, 0}, {16, 8, 2}}},
          {"slice_of_a_2d_image", {{0, 0, 1}, {16, 8, 1}}}};
}

}  // namespace

struct FillImageErrors : ClTest {
  static cl::Memory image_in(const Compute& owner) {
    return make_image(owner, CL_MEM_OBJECT_IMAGE2D, noise(format_named("rgba8"), {16, 8}));
  }
  cl::Memory image() { return image_in(compute()); }

  cl_int fill(cl_mem target, const cl::Box& box = {}, cl_event* event = nullptr) {
    return clEnqueueFillImage(queue(), target, &colour, box.origin.data(), box.region.data(), 0, nullptr, event);
  }

  cl_int fill_after(cl_uint count, const cl_event* events) {
    return clEnqueueFillImage(queue(), image(), &colour, one.origin.data(), one.region.data(), count, events, nullptr);
  }

  const cl::Colour colour{};
  const cl::Box one{};
};

CLGL_TEST(FillImageErrors, NullQueue, covers("FILL-28")) {
  EXPECT_CL_ERROR(
      clEnqueueFillImage(nullptr, image(), &colour, one.origin.data(), one.region.data(), 0, nullptr, nullptr),
      CL_INVALID_COMMAND_QUEUE);
}

CLGL_TEST(FillImageErrors, NullImage, covers("FILL-29")) { EXPECT_CL_ERROR(fill(nullptr), CL_INVALID_MEM_OBJECT); }

// Only a null handle has to be detected, and an unchecked one may ruin the process.
CLGL_TEST(FillImageErrors, BufferForAnImage, observes("HND-20"), cites("FILL-29"),
          needs(need::images(), need::cl(1, 2)), isolated()) {
  observe(fill(make_buffer(512)));
}

CLGL_TEST(FillImageErrors, ImageOfAnotherContext, covers("FILL-30"), may_corrupt()) {
  const Compute& other = session().second_plain();
  EXPECT_CL_ERROR(fill(image_in(other)), CL_INVALID_CONTEXT);
}

CLGL_TEST(FillImageErrors, EventOfAnotherContext, covers("FILL-30"), may_corrupt()) {
  const Compute& other = session().second_plain();
  const auto event = created(clCreateUserEvent(other.context(), errcode()));
  check(clSetUserEventStatus(event, CL_COMPLETE));
  EXPECT_CL_ERROR(fill_after(1, event.address()), CL_INVALID_CONTEXT);
}

CLGL_TEST(FillImageErrors, NullColour, covers("FILL-31")) {
  EXPECT_CL_ERROR(
      clEnqueueFillImage(queue(), image(), nullptr, one.origin.data(), one.region.data(), 0, nullptr, nullptr),
      CL_INVALID_VALUE);
}

CLGL_TEST(FillImageErrors, NullOriginOrRegion, covers("FILL-31")) {
  EXPECT_CL_ERROR(clEnqueueFillImage(queue(), image(), &colour, nullptr, one.region.data(), 0, nullptr, nullptr),
                  CL_INVALID_VALUE);
  EXPECT_CL_ERROR(clEnqueueFillImage(queue(), image(), &colour, one.origin.data(), nullptr, 0, nullptr, nullptr),
                  CL_INVALID_VALUE);
}

CLGL_TEST_P(FillImageErrors, RegionOutside, boxes_outside(), covers("FILL-32"), may_corrupt()) {
  EXPECT_CL_ERROR(fill(image(), param), CL_INVALID_VALUE);
}

CLGL_TEST_P(FillImageErrors, MalformedRegion, malformed_boxes(), covers("FILL-33"), may_corrupt()) {
  EXPECT_CL_ERROR(fill(image(), param), malformed_box_codes(facts(), param));
}

CLGL_TEST(FillImageErrors, MalformedWaitList, covers("FILL-34")) {
  const auto done = fill_image(compute(), FillBy::native, image(), colour, one);
  EXPECT_CL_ERROR(fill_after(1, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_CL_ERROR(fill_after(0, done.address()), CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST(FillImageErrors, NullEvent, covers("FILL-34")) {
  EXPECT_CL_ERROR(fill_after(1, cl::Event().address()), CL_INVALID_EVENT_WAIT_LIST);
}

CLGL_TEST(FillImageErrors, MissingMipLevel, covers("FILL-35")) {
  const cl_image_format format = format_named("rgba8").cl_format();
  const cl_image_desc two_levels{
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 16, .image_height = 16, .num_mip_levels = 2};
  const auto mipmapped = created(clCreateImage(context(), CL_MEM_READ_WRITE, &format, &two_levels, nullptr, errcode()));
  EXPECT_CL_ERROR(fill(mipmapped, {.origin = {0, 0, 3}}), CL_INVALID_MIP_LEVEL);
}

CLGL_TEST(FillImageErrors, LeaveNoEvent, covers("FILL-38", "FILL-32"), may_corrupt()) {
  cl_event event = nullptr;
  checking("FILL-32");
  EXPECT_CL_ERROR(fill(image(), {.region = {17, 1, 1}}, &event), CL_INVALID_VALUE);
  checking("FILL-38");
  notes::in_c(event == nullptr, "$event == NULL");
  EXPECT_FALSE(event);
}

}  // namespace clgl
