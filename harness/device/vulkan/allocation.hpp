#pragma once

#include "vulkan/formats.hpp"
#include "vulkan/handle.hpp"

namespace clgl::vulkan {

// Whether the memory is marked as belonging to its one buffer or image.
enum class Dedication { if_required, always };

// In bytes, as OpenCL takes them. Zero leaves one to the importer.
struct Pitches {
  std::size_t row = 0;
  std::size_t slice = 0;
};

// Device memory that can be exported, with the one buffer or image that is at its start. Between calls that belongs to
// the external queue family, and an image is in the general layout.
class Allocation {
 public:
  Allocation(const Device& device, std::size_t buffer_size, Dedication dedication = Dedication::if_required);
  Allocation(const Device& device, const gl::TextureShape& shape, Tiling tiling,
             Dedication dedication = Dedication::if_required);

  ~Allocation();

  // A new one each time.
  Handle export_handle() const;
  std::size_t memory_size() const { return memory_size_; }
  bool is_dedicated() const { return is_dedicated_; }

  // Of the buffer, or of the image's texels when they are tightly packed.
  std::size_t content_size() const { return content_size_; }
  const gl::TextureShape& shape() const { return shape_; }
  Tiling tiling() const { return tiling_; }
  // Only a linear image has any.
  Pitches pitches() const;

  // All of the content, by Vulkan's own commands. The other APIs' work on it must be finished.
  Bytes read() const;
  void write(std::span<const std::byte> content) const;

 private:
  enum class Direction { to_host, from_host };

  void allocate(const VkMemoryRequirements& needs);
  void change_owner(VkCommandBuffer commands, std::uint32_t from, std::uint32_t to,
                    VkImageLayout old_layout = VK_IMAGE_LAYOUT_GENERAL) const;
  void copy(Direction direction, VkBuffer staging) const;

  const Device& device_;
  std::size_t content_size_;
  gl::TextureShape shape_;
  Tiling tiling_ = Tiling::linear;
  VkBufferImageCopy whole_image_{};
  std::size_t memory_size_ = 0;
  bool is_dedicated_;
  OwnedMemory memory_{device_};
  OwnedBuffer buffer_{device_};
  OwnedImage image_{device_};
};

}  // namespace clgl::vulkan
