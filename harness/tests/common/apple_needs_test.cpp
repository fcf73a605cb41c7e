// Which rows bind a device that has Apple's extension. The device is only described: none of this has run on macOS.
#include <gtest/gtest.h>

#include "base/lists.hpp"
#include "catalogue/requirements.hpp"

namespace clgl {
namespace {

std::optional<std::string> why_row_is_skipped(std::string_view id, std::vector<std::string> extensions) {
  extensions.emplace_back("cl_khr_gl_event");
  const Device device{.platform_version = "OpenCL 1.2 (May  8 2021 03:14:28)",
                      .device_version = "OpenCL 1.2 ",
                      .images = true,
                      .extensions = std::move(extensions),
                      .winsys = {{Winsys::cgl, {.sharing = Sharing::advertised, .gl_version = "4.1 Metal"}}}};
  return reason_to_skip(find_requirement(id)->needs, device, Winsys::cgl);
}

TEST(KhrRules, LeaveApplesDeviceTheRowsOfDataAndThreads) {
  for (const char* id : {"PROP-29", "BUF-07", "TEX-04", "RB-06", "ACQ-04", "THR-13", "HND-32", "SYNC-09", "PROP-06"})
    EXPECT_EQ(why_row_is_skipped(id, {"cl_APPLE_gl_sharing"}), std::nullopt) << id;
}

TEST(KhrRules, BindEachDeviceButOneWithApplesExtensionAlone) {
  for (const char* id : {"VER-22", "ACQ-12", "BUF-21", "INFO-24", "INFO-13", "PROP-47"}) {
    EXPECT_EQ(why_row_is_skipped(id, {"cl_APPLE_gl_sharing"}), "needs KHR rules") << id;
    EXPECT_EQ(why_row_is_skipped(id, {"cl_APPLE_gl_sharing", "cl_khr_gl_sharing"}), std::nullopt) << id;
    EXPECT_EQ(why_row_is_skipped(id, {}), std::nullopt) << id;
  }
}

TEST(KhrRules, AreNeededByEachRowOfSharingThatDemandsAnErrorCode) {
  for (const auto& row : requirements()) {
    const bool demands_a_code = row.strength == Strength::must && row.text.find("CL_INVALID_") != std::string::npos;
    if (!demands_a_code || !contains(row.needs, need::sharing())) continue;
    EXPECT_TRUE(contains(row.needs, parse_need("KHR rules"))) << row.id;
  }
}

}  // namespace
}  // namespace clgl
