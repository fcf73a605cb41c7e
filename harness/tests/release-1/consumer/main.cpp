// Fills a buffer on each device, by the path that the device prefers and by the kernel.
#include <cl/devices.hpp>
#include <cl/fill.hpp>
#include <cl/properties.hpp>
#include <iostream>

namespace cl = clgl::cl;

bool fills(cl_device_id device) {
  const auto properties = cl::Properties().platform(cl::platform_of(device));
  const auto context = cl::created(clgl::clCreateContext(properties, 1, &device, nullptr, nullptr, cl::errcode()));
  const auto queue = cl::created(clgl::clCreateCommandQueue(context, device, 0, cl::errcode()));
  std::array<char, 8> text{};
  const auto buffer =
      cl::created(clgl::clCreateBuffer(context, CL_MEM_READ_WRITE, text.size(), nullptr, cl::errcode()));

  cl::Filler filler(context);
  filler.fill(queue, buffer, std::as_bytes(std::span("cl", 2)), 0, 4);
  filler.fill_with_kernel(queue, buffer, std::as_bytes(std::span("gl", 2)), 4, 4);
  cl::check(clgl::clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, text.size(), text.data(), 0, nullptr, nullptr));

  const std::string_view filled(text.data(), text.size());
  std::cout << "OpenCL " << to_string(cl::version_of(queue)) << " filled " << filled << '\n';
  return filled == "clclglgl";
}

int main() {
  int devices = 0;
  for (auto* platform : cl::platforms()) {
    for (auto* device : cl::devices_of(platform)) {
      if (!fills(device)) return 1;
      ++devices;
    }
  }
  return devices > 0 ? 0 : 1;
}
