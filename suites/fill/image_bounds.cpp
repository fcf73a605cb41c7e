// The bounds that clEnqueueFillImage must keep on each type of image.

#include "fill/fill_test.hpp"

namespace clgl {

struct FillImageBounds : ClTest {
  static Traits traits() { return may_corrupt(); }

  cl_int fill(const Target& target, const cl::Box& box) {
    const auto image = make_image(compute(), target.image_type, noise(format_named("rgba8"), target.fit(wanted)));
    const cl::Colour colour{};
    return clEnqueueFillImage(queue(), image, &colour, box.origin.data(), box.region.data(), 0, nullptr, nullptr);
  }

  static constexpr Extent wanted{16, 8, 4};
};

// Each ends at its first failure, since a driver that takes such a box writes out of bounds.
CLGL_TEST_P(FillImageBounds, HoldOnEachAxis, image_types(), covers("FILL-32")) {
  for (int axis = 0; axis < param->axes(); ++axis) {
    const std::size_t length = wanted.box().region.at(axis);
    for (const auto& [origin, region] : {std::array<std::size_t, 2>{0, length + 1}, {length - 1, 2}, {length, 1}}) {
      cl::Box box;
      box.origin.at(axis) = origin;
      box.region.at(axis) = region;
      EXPECT_CL_ERROR(fill(*param, box), CL_INVALID_VALUE)
          << ", for " << region << " from " << origin << " on axis " << axis;
      if (HasFailure()) return;
    }
  }
}

CLGL_TEST_P(FillImageBounds, HoldOnUnusedAxes, image_types({"1d", "buffer", "1darray"}), covers("FILL-33")) {
  for (int axis = param->axes(); axis < 3 && !HasFailure(); ++axis) {
    cl::Box shifted;
    shifted.origin.at(axis) = 1;
    EXPECT_CL_ERROR(fill(*param, shifted), malformed_box_codes(facts(), shifted))
        << ", for an origin of 1 on axis " << axis;
    if (HasFailure()) return;
    cl::Box thick;
    thick.region.at(axis) = 2;
    EXPECT_CL_ERROR(fill(*param, thick), CL_INVALID_VALUE) << ", for a region of 2 on axis " << axis;
  }
}

}  // namespace clgl
