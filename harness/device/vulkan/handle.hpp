#pragma once

#include <utility>

#include "vulkan/api.hpp"

// All that Vulkan's side knows of the system's kind of handle. Today that is a file descriptor.
namespace clgl::vulkan {

inline constexpr auto memory_handle_type = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
inline constexpr auto semaphore_handle_type = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;
inline constexpr const char* memory_extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
inline constexpr const char* semaphore_extension = VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME;

// Exported memory, or an exported semaphore. It is closed unless an import has taken it over.
class Handle {
 public:
  explicit Handle(int descriptor) : descriptor_(descriptor) {}
  Handle(Handle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Handle& operator=(Handle&&) = delete;
  ~Handle();

  int get() const { return descriptor_; }
  // Call it once an import has succeeded, which makes the descriptor the importer's.
  void mark_imported() { descriptor_ = -1; }

 private:
  int descriptor_;
};

Handle export_memory(VkDevice device, VkDeviceMemory memory);
Handle export_semaphore(VkDevice device, VkSemaphore semaphore);

// Lets the process have as many as the system allows, so that a driver that leaks them fails only the test of that.
void allow_many_handles();

}  // namespace clgl::vulkan
