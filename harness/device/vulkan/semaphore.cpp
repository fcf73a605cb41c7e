#include "vulkan/semaphore.hpp"

#include "gl/texture.hpp"

namespace clgl::vulkan {

Semaphore::Semaphore(const Device& device) : device_(device) {
  if (!device.exports_semaphores()) throw gl::Unavailable("Vulkan cannot export a semaphore");
  const VkExportSemaphoreCreateInfo exported{VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO, nullptr,
                                             semaphore_handle_type};
  const VkSemaphoreCreateInfo wanted{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &exported};
  check(vk().CreateSemaphore(device, &wanted, nullptr, &semaphore_.raw), "vkCreateSemaphore");
}

}  // namespace clgl::vulkan
