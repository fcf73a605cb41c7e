// The fallback is for old devices, so its kernels must be OpenCL C 1.1, which each later compiler takes too.

#include "embedded/fill.cl.hpp"
#include "embedded/fill_image.cl.hpp"
#include "fixture/test.hpp"

namespace clgl {
namespace {

Cases<std::string_view> fill_sources() {
  return {{"buffer", embedded::fill_cl}, {"image", embedded::fill_image_cl, needs(need::images())}};
}

}  // namespace

using FillKernel = ClTest;

CLGL_TEST_P(FillKernel, IsOpenClC11, fill_sources(), cites("VER-20"), needs(need::cl(1, 1))) {
  const char* text = param.data();
  const std::size_t length = param.size();
  const auto program = created(clCreateProgramWithSource(context(), 1, &text, &length, errcode()));
  EXPECT_CL_SUCCESS(clBuildProgram(program, 0, nullptr, "-cl-std=CL1.1", nullptr, nullptr));
}

}  // namespace clgl
