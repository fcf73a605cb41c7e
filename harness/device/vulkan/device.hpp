#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <string>

#include "vulkan/api.hpp"

namespace clgl::vulkan {

using Uuid = std::array<std::uint8_t, VK_UUID_SIZE>;
std::string to_string(const Uuid& uuid);

// Opaque handles can pass only between APIs that agree on both UUIDs.
struct PhysicalDevice {
  VkPhysicalDevice handle;
  std::string name;
  bool is_software;
  Uuid device_uuid;
  Uuid driver_uuid;
};

// Those with Vulkan 1.1.
std::vector<PhysicalDevice> physical_devices();

// A device that exports memory, with one queue. Any thread may use it.
class Device {
 public:
  // Made at the first use, and kept until the process ends. Throws gl::Unavailable if it cannot export memory.
  static const Device& of(const PhysicalDevice& physical);

  operator VkDevice() const { return handle_; }
  const PhysicalDevice& physical() const { return physical_; }
  std::uint32_t queue_family() const { return queue_family_; }
  bool exports_semaphores() const { return exports_semaphores_; }

  // `more` is the chain of the VkMemoryAllocateInfo.
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties, const void* more) const;
  // Submits what `record` records, and waits for it.
  void run(const std::function<void(VkCommandBuffer)>& record) const;

 private:
  explicit Device(PhysicalDevice physical);

  PhysicalDevice physical_;
  std::uint32_t queue_family_;
  bool exports_semaphores_;
  VkDevice handle_{};
  VkQueue queue_{};
  VkCommandBuffer commands_{};
  mutable std::mutex queue_mutex_;
};

// Destroys an object of a device at the end of its scope.
template <class Raw, auto destroy>
class Owned {
 public:
  explicit Owned(VkDevice device) : device_(device) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { (vk().*destroy)(device_, raw, nullptr); }

  Raw raw{};

 private:
  VkDevice device_;
};

using OwnedMemory = Owned<VkDeviceMemory, &Api::FreeMemory>;
using OwnedBuffer = Owned<VkBuffer, &Api::DestroyBuffer>;
using OwnedImage = Owned<VkImage, &Api::DestroyImage>;

}  // namespace clgl::vulkan
