#include <gtest/gtest.h>

#include "catalogue/requirements.hpp"
#include "results/selection.hpp"
#include "runner/batches.hpp"
#include "runner/device_id.hpp"

namespace clgl::runner {
namespace {

std::string id_of(const std::string& platform, const std::string& name, const std::set<std::string>& taken = {}) {
  return make_device_id({.name = name, .platform = platform}, taken);
}

TEST(DeviceId, StartsWithTheDriverAndLeavesVersionsOut) {
  EXPECT_EQ(id_of("NVIDIA CUDA", "NVIDIA H100 80GB HBM3"), "nvidia-h100-80gb-hbm3");
  EXPECT_EQ(id_of("rusticl", "llvmpipe (LLVM 15.0.6, 256 bits)"), "rusticl-llvmpipe");
  EXPECT_EQ(id_of("Portable Computing Language", "cpu-Intel(R) Xeon(R) @ 2.00GHz"), "pocl-cpu-intel-xeon");
}

TEST(DeviceId, TellsTwinsApart) { EXPECT_EQ(id_of("AMD", "gfx90a", {"amd-gfx90a", "amd-gfx90a-2"}), "amd-gfx90a-3"); }

TEST(DeviceId, IsAFileNameWhateverTheDriverSays) {
  EXPECT_EQ(id_of("../..", "<a>/\xff\"b\"\n"), "opencl-a-b");
  EXPECT_EQ(id_of("Reference", ""), "opencl-device");
  EXPECT_LE(id_of("X", std::string(5000, 'y')).size(), 60U);
}

TEST(Filters, TakeAnyAndLeaveOutEach) {
  const std::vector<std::string> filters{"fill*", "Version.?s*", "!*/native*"};
  EXPECT_TRUE(passes_filters(filters, "FillBuffer.X/kernel"));
  EXPECT_TRUE(passes_filters(filters, "Version.IsX"));
  EXPECT_FALSE(passes_filters(filters, "FillBuffer.X/native_1"));
  EXPECT_FALSE(passes_filters(filters, "Texture.X"));
  EXPECT_TRUE(passes_filters(std::span(filters).last(1), "Texture.X"));
}

TEST(Batches, KeepWindowSystemsAndIsolatedTestsApart) {
  Catalogue tests(300);
  std::vector<const TestSpec*> pointers;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    tests[i] = {.winsys = i % 3 == 0 ? Winsys::glx : Winsys::egl, .isolated = i < 2};
    pointers.push_back(&tests[i]);
  }
  std::multiset<const TestSpec*> batched;
  for (const auto& batch : make_batches(pointers, 2)) {
    batched.insert(batch.begin(), batch.end());
    for (const auto* test : batch)
      EXPECT_TRUE(test->winsys == batch[0]->winsys && test->isolated == (batch.size() == 1));
  }
  EXPECT_EQ(batched, std::multiset<const TestSpec*>(pointers.begin(), pointers.end()));
}

TEST(Needs, FollowTheProbeAndNotTheExtensionList) {
  const Device device{.platform_version = "OpenCL 3.0 ",
                      .device_version = "OpenCL 1.2 ",
                      .images = true,
                      .winsys = {{Winsys::glx, {.sharing = Sharing::unadvertised, .gl_version = "4.1 X"}},
                                 {Winsys::egl, {.sharing = Sharing::refused}}}};
  EXPECT_FALSE(reason_to_skip(find_requirement("TEX-04")->needs, device, Winsys::glx));
  EXPECT_TRUE(reason_to_skip(find_requirement("TEX-04")->needs, device, Winsys::egl));
  EXPECT_EQ(reason_to_skip(find_requirement("VER-09")->needs, device, {}),
            "needs CL 3.0 or cl_khr_extended_versioning");
  EXPECT_EQ(reason_to_skip(std::vector{need::gl(4, 2) | need::gles(3, 0)}, device, Winsys::glx),
            "needs GL 4.2 or GLES 3.0");
}

}  // namespace
}  // namespace clgl::runner
