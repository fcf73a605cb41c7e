#include <sys/resource.h>
#include <unistd.h>

#include "vulkan/handle.hpp"

namespace clgl::vulkan {

Handle::~Handle() {
  if (descriptor_ >= 0) close(descriptor_);
}

Handle export_memory(VkDevice device, VkDeviceMemory memory) {
  const auto get = reinterpret_cast<PFN_vkGetMemoryFdKHR>(vk().GetDeviceProcAddr(device, "vkGetMemoryFdKHR"));
  const VkMemoryGetFdInfoKHR wanted{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, memory, memory_handle_type};
  int descriptor = -1;
  check(get(device, &wanted, &descriptor), "vkGetMemoryFdKHR");
  return Handle(descriptor);
}

Handle export_semaphore(VkDevice device, VkSemaphore semaphore) {
  const auto get = reinterpret_cast<PFN_vkGetSemaphoreFdKHR>(vk().GetDeviceProcAddr(device, "vkGetSemaphoreFdKHR"));
  const VkSemaphoreGetFdInfoKHR wanted{VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr, semaphore,
                                       semaphore_handle_type};
  int descriptor = -1;
  check(get(device, &wanted, &descriptor), "vkGetSemaphoreFdKHR");
  return Handle(descriptor);
}

void allow_many_handles() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace clgl::vulkan
