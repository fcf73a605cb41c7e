// The version that counts is that of the queue's device, capped by the platform's, whatever else the context holds.

#include "fixture/test.hpp"

namespace clgl {
namespace {

enum class Order { as_listed, reversed };

Cases<Order> device_orders() { return {{"as_listed", Order::as_listed}, {"reversed", Order::reversed}}; }

// Read from the text itself, so that a mistake in clgl's parser cannot cancel out.
bool is_older_than_1_2(const std::string& version) {
  return version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1");
}

}  // namespace

struct QueueVersion : ClTest {
  void expect_right_fill(Compute& on_device) {
    const bool old = is_older_than_1_2(cl::info_text(platform(), CL_PLATFORM_VERSION)) ||
                     is_older_than_1_2(cl::info_text(on_device.device(), CL_DEVICE_VERSION));
    const auto path = old ? cl::FillPath::kernel : cl::FillPath::native;
    EXPECT_TRUE(cl::preferred_fill_path(on_device.queue()) == path) << "the wrong fill path is chosen";

    const auto buffer = on_device.make_buffer(noise(256));
    const Bytes pattern = noise(8, Seed::second);
    const auto filled = on_device.filler().fill(on_device.queue(), buffer, pattern, 0, 256);
    if (!old && notes::listener != nullptr)
      notes::listener->checked_status(clEnqueueFillBuffer.name, ErrorCodes{CL_SUCCESS});
    EXPECT_TRUE(filled.path == path) << "the device refuses the fill that its version promises";
    EXPECT_BYTES(on_device.read(buffer), repeated(pattern, 256));
  }
};

CLGL_TEST(QueueVersion, DecidesTheFillPath, cites("VER-02", "FILL-01")) { expect_right_fill(compute()); }

CLGL_TEST_P(QueueVersion, DecidesForEachDeviceOfAContext, device_orders(), cites("VER-02", "FILL-01")) {
  auto devices = cl::devices_of(platform());
  if (devices.size() < 2) skip("the platform has one device");
  if (param == Order::reversed) std::reverse(devices.begin(), devices.end());
  const auto all = created(clCreateContext(platform_properties(), static_cast<cl_uint>(devices.size()), devices.data(),
                                           nullptr, nullptr, errcode()));
  for (auto* each : devices) {
    Compute on_device(each, all);
    expect_right_fill(on_device);
  }
}

}  // namespace clgl
