#pragma once

#include "vulkan/device.hpp"
#include "vulkan/handle.hpp"

namespace clgl::vulkan {

// A binary semaphore that is not signalled. Vulkan only makes it, for the others to import.
class Semaphore {
 public:
  // Throws gl::Unavailable if the device cannot export one.
  explicit Semaphore(const Device& device);

  // A new one each time.
  Handle export_handle() const { return export_semaphore(device_, semaphore_.raw); }

 private:
  VkDevice device_;
  Owned<VkSemaphore, &Api::DestroySemaphore> semaphore_{device_};
};

}  // namespace clgl::vulkan
