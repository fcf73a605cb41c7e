#include "vulkan/device.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "gl/texture.hpp"
#include "vulkan/handle.hpp"

namespace clgl::vulkan {
namespace {

bool has_extension(VkPhysicalDevice device, std::string_view name) {
  return std::ranges::any_of(listed_by<VkExtensionProperties>(vk().EnumerateDeviceExtensionProperties, device, nullptr),
                             [&](const auto& extension) { return name == extension.extensionName; });
}

bool can_export_semaphores(VkPhysicalDevice device) {
  const VkPhysicalDeviceExternalSemaphoreInfo asked{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO, nullptr,
                                                    semaphore_handle_type};
  VkExternalSemaphoreProperties answer{VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES};
  vk().GetPhysicalDeviceExternalSemaphoreProperties(device, &asked, &answer);
  return has_extension(device, semaphore_extension) &&
         (answer.externalSemaphoreFeatures & VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT) != 0;
}

// Such a family can copy any part of any image.
std::uint32_t general_queue_family(const PhysicalDevice& device) {
  const auto families = listed_by<VkQueueFamilyProperties>(vk().GetPhysicalDeviceQueueFamilyProperties, device.handle);
  for (std::uint32_t index = 0; index < families.size(); ++index) {
    if ((families[index].queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)) != 0) return index;
  }
  throw gl::Unavailable(fmt::format("Vulkan's {} has no queue for graphics or compute", device.name));
}

}  // namespace

std::string to_string(const Uuid& uuid) { return fmt::format("{:02x}", fmt::join(uuid, "")); }

std::vector<PhysicalDevice> physical_devices() {
  std::vector<PhysicalDevice> devices;
  for (VkPhysicalDevice handle : listed_by<VkPhysicalDevice>(vk().EnumeratePhysicalDevices, vk().instance)) {
    VkPhysicalDeviceIDProperties ids{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &ids};
    vk().GetPhysicalDeviceProperties2(handle, &all);
    if (all.properties.apiVersion < VK_API_VERSION_1_1) continue;
    devices.push_back({handle, all.properties.deviceName, all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                       std::to_array(ids.deviceUUID), std::to_array(ids.driverUUID)});
  }
  return devices;
}

const Device& Device::of(const PhysicalDevice& physical) {
  // Never destroyed: as the process ends, the drivers that share its memory may go in any order.
  static auto& devices = *new std::map<VkPhysicalDevice, const Device*>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  auto& device = devices[physical.handle];
  if (device == nullptr) device = new Device(physical);
  return *device;
}

Device::Device(PhysicalDevice physical)
    : physical_(std::move(physical)),
      queue_family_(general_queue_family(physical_)),
      exports_semaphores_(can_export_semaphores(physical_.handle)) {
  if (!has_extension(physical_.handle, memory_extension))
    throw gl::Unavailable(fmt::format("Vulkan's {} has no {}", physical_.name, memory_extension));
  allow_many_handles();

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const std::array extensions{memory_extension, semaphore_extension};
  const VkDeviceCreateInfo wanted{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = exports_semaphores_ ? 2U : 1U,
                                  .ppEnabledExtensionNames = extensions.data()};
  check(vk().CreateDevice(physical_.handle, &wanted, nullptr, &handle_), "vkCreateDevice");
  vk().GetDeviceQueue(handle_, queue_family_, 0, &queue_);

  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                     VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, queue_family_};
  VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
  check(vk().CreateCommandPool(handle_, &pool, nullptr, &buffer.commandPool), "vkCreateCommandPool");
  check(vk().AllocateCommandBuffers(handle_, &buffer, &commands_), "vkAllocateCommandBuffers");
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties,
                                const void* more) const {
  VkPhysicalDeviceMemoryProperties offered{};
  vk().GetPhysicalDeviceMemoryProperties(physical_.handle, &offered);
  for (std::uint32_t type = 0; type < offered.memoryTypeCount; ++type) {
    const bool is_allowed = (needs.memoryTypeBits >> type & 1) != 0;
    if (!is_allowed || (offered.memoryTypes[type].propertyFlags & properties) != properties) continue;
    const VkMemoryAllocateInfo wanted{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, more, needs.size, type};
    VkDeviceMemory memory{};
    check(vk().AllocateMemory(handle_, &wanted, nullptr, &memory), "vkAllocateMemory");
    return memory;
  }
  throw gl::Unavailable(fmt::format("Vulkan has no memory with the properties {:#x} for the object", properties));
}

void Device::run(const std::function<void(VkCommandBuffer)>& record) const {
  const std::lock_guard lock(queue_mutex_);
  const VkCommandBufferBeginInfo once{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                      VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vk().BeginCommandBuffer(commands_, &once), "vkBeginCommandBuffer");
  record(commands_);
  check(vk().EndCommandBuffer(commands_), "vkEndCommandBuffer");
  const VkSubmitInfo work{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(vk().QueueSubmit(queue_, 1, &work, VK_NULL_HANDLE), "vkQueueSubmit");
  check(vk().QueueWaitIdle(queue_), "vkQueueWaitIdle");
}

}  // namespace clgl::vulkan
