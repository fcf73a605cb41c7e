// What cl::Filler promises to an application whose commands wait for a user event.
// The Gate counts the releases while its event is unset, and fails the test for any.

#include <gtest/gtest-spi.h>

#include "fill/fill_test.hpp"
#include "support/callbacks.hpp"
#include "support/gate.hpp"

namespace clgl {
namespace {

Cases<FillBy> filler_ways() { return {{"kernel", FillBy::kernel}, {"automatic", FillBy::automatic}}; }

}  // namespace

struct FillHelper : ClTest {
  static Traits traits() { return combined({needs(need::cl(1, 1)), cites("FILL-06")}); }

  // Writes the nth pattern over the nth part.
  static cl::Event fill_part(cl::Filler& filler, FillBy way, cl_command_queue on, cl_mem buffer, std::size_t nth,
                             cl::WaitList after = {}) {
    if (way == FillBy::kernel) return filler.fill_with_kernel(on, buffer, pattern(nth), nth * part, part, after);
    return filler.fill(on, buffer, pattern(nth), nth * part, part, after).done;
  }

  static Bytes pattern(std::size_t nth) { return noise(4, nth_seed(nth)); }

  Bytes with_both_parts_filled() const {
    return overwritten(overwritten(before, 0, repeated(pattern(0), part)), part, repeated(pattern(1), part));
  }

  static constexpr std::size_t part = 1000;
  const Bytes before = noise(3 * part);
};

// A read-only buffer makes the fallback use scratch memory, which the two fills must not spoil for each other.
CLGL_TEST_P(FillHelper, ReleasesNothingInABufferFill, filler_ways()) {
  for (const cl_mem_flags flags : {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY}) {
    const auto buffer = make_buffer(before, flags);
    cl::Filler filler(context());
    const Gate gate(context());
    fill_part(filler, param, queue(), buffer, 0, {gate.address(), 1});
    fill_part(filler, param, queue(), buffer, 1);
    EXPECT_BYTES(read(buffer), with_both_parts_filled());
    finish();
  }
}

CLGL_TEST_P(FillHelper, ReleasesNothingInAnImageFill, filler_ways(), needs(need::images())) {
  const Format& format = format_named("rgba8");
  Texels expected = noise(format, {8, 8});
  const auto image = make_image(compute(), CL_MEM_OBJECT_IMAGE2D, expected);
  const Gate gate(context());
  for (const std::size_t row : {0, 4}) {
    const cl::Box box{{1, row, 0}, {5, 3, 1}};
    const Texels colour = some_colour(format, nth_seed(row));
    fill_image(compute(), param, image, colour.colour(0), box, {gate.address(), row == 0 ? 1U : 0U});
    expected = with_box_filled(expected, box, colour);
  }
  EXPECT_TEXELS(read_by_host(compute(), image, format), expected);
}

CLGL_TEST_P(FillHelper, MayEndBeforeItsFills, filler_ways()) {
  const Compute own(device(), platform_properties());
  const auto buffer = own.make_buffer(before, CL_MEM_READ_ONLY);
  const Gate gate(own.context());
  for (const std::size_t nth : {0, 1}) {
    cl::Filler filler(own.context());
    fill_part(filler, param, own.queue(), buffer, nth, {gate.address(), nth == 0 ? 1U : 0U});
  }
  EXPECT_BYTES(own.read(buffer), with_both_parts_filled());
  check(clFinish(own.queue()));
}

CLGL_TEST_P(FillHelper, LeavesNothingBehind, filler_ways(), needs(need::cl(3, 0)), time_limit(15)) {
  if (!clSetContextDestructorCallback.is_exported()) skip("the loader has no clSetContextDestructorCallback");
  Callbacks callbacks;
  {
    const Compute own(device(), platform_properties());
    callbacks.on_deletion(own.context());
    const auto buffer = own.make_buffer(before, CL_MEM_READ_ONLY);
    const Gate gate(own.context());
    {
      cl::Filler filler(own.context());
      fill_part(filler, param, own.queue(), buffer, 0, {gate.address(), 1});
    }
    check(clFinish(own.queue()));
    cl::Filler::release_finished();
  }
  EXPECT_EQ(callbacks.await(1).size(), 1U) << "the context was never deleted";
}

// The calls are only announced, so the driver sees nothing undefined.
CLGL_TEST(FillHelper, IsWatchedByTheGate) {
  testing::TestPartResultArray failures;
  {
    const testing::ScopedFakeTestPartResultReporter diverted(&failures);
    const Gate gate(context());
    for (const char* name :
         {clReleaseProgram.name, clEnqueueFillBuffer.name, clReleaseKernel.name, clReleaseEvent.name})
      const cl::CallInProgress announced(name);
    if (gate.is_open()) lapse("the machine is too busy to make four calls before the gate opens");
  }
  ASSERT_EQ(failures.size(), 1);
  const std::string message = failures.GetTestPartResult(0).message();
  EXPECT_NE(message.find("1 calls, the last clReleaseKernel"), std::string::npos) << message;
}

}  // namespace clgl
