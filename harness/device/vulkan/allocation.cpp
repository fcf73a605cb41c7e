#include "vulkan/allocation.hpp"

#include <algorithm>

#include "notes/notes.hpp"

namespace clgl::vulkan {
namespace {

constexpr VkBufferUsageFlags copy_usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr VkBufferUsageFlags every_buffer_usage =
    copy_usage | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
    VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

// llvmpipe's GL refuses a buffer that fills its memory.
constexpr std::size_t spare_bytes_in_software = 64;

VkMemoryRequirements create_buffer(VkDevice device, OwnedBuffer& buffer, std::size_t size, VkBufferUsageFlags usage,
                                   const void* more) {
  const VkBufferCreateInfo wanted{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, more, 0, size, usage};
  check(vk().CreateBuffer(device, &wanted, nullptr, &buffer.raw), "vkCreateBuffer");
  VkMemoryRequirements needs{};
  vk().GetBufferMemoryRequirements(device, buffer.raw, &needs);
  return needs;
}

bool buffers_must_be_dedicated(const PhysicalDevice& device) {
  const VkPhysicalDeviceExternalBufferInfo asked{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO, nullptr, 0,
                                                 every_buffer_usage, memory_handle_type};
  VkExternalBufferProperties answer{VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES};
  vk().GetPhysicalDeviceExternalBufferProperties(device.handle, &asked, &answer);
  const auto features = answer.externalMemoryProperties.externalMemoryFeatures;
  if ((features & VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) == 0)
    throw gl::Unavailable("Vulkan cannot export a buffer");
  return (features & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT) != 0;
}

template <class... Arguments>
void note_allocation(const Allocation& made, std::string_view helper, fmt::format_string<Arguments...> code,
                     Arguments&&... arguments) {
  if (notes::listener == nullptr) return;
  notes::listener->allocated_in_vulkan(&made, helper,
                                       fmt::format(code, std::forward<Arguments>(arguments)...) +
                                           (made.is_dedicated() ? ", DEDICATED" : ", NOT_DEDICATED"));
}

// A buffer that the host can reach.
class Staging {
 public:
  Staging(const Device& device, std::size_t size) : memory_(device), buffer_(device) {
    memory_.raw = device.allocate(create_buffer(device, buffer_, size, copy_usage, nullptr),
                                  VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, nullptr);
    check(vk().BindBufferMemory(device, buffer_.raw, memory_.raw, 0), "vkBindBufferMemory");
    void* mapped = nullptr;
    check(vk().MapMemory(device, memory_.raw, 0, VK_WHOLE_SIZE, 0, &mapped), "vkMapMemory");
    bytes_ = {static_cast<std::byte*>(mapped), size};
  }

  VkBuffer buffer() const { return buffer_.raw; }
  std::span<std::byte> bytes() const { return bytes_; }

 private:
  OwnedMemory memory_;
  OwnedBuffer buffer_;
  std::span<std::byte> bytes_;
};

}  // namespace

Allocation::Allocation(const Device& device, std::size_t buffer_size, Dedication dedication)
    : device_(device),
      content_size_(buffer_size),
      is_dedicated_(buffers_must_be_dedicated(device.physical()) || dedication == Dedication::always) {
  const VkExternalMemoryBufferCreateInfo exported{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr,
                                                  memory_handle_type};
  const std::size_t spare = device.physical().is_software ? spare_bytes_in_software : 0;
  allocate(create_buffer(device, buffer_, buffer_size + spare, every_buffer_usage, &exported));
  check(vk().BindBufferMemory(device, buffer_.raw, memory_.raw, 0), "vkBindBufferMemory");
  device.run(
      [&](VkCommandBuffer commands) { change_owner(commands, device.queue_family(), VK_QUEUE_FAMILY_EXTERNAL); });
  note_allocation(*this, "vulkan_buffer", "{}, {:#x}", buffer_size, every_buffer_usage);
}

Allocation::Allocation(const Device& device, const gl::TextureShape& shape, Tiling tiling, Dedication dedication)
    : device_(device),
      content_size_(shape.target->fit(shape.extent).count() * shape.format->texel_bytes()),
      shape_(shape),
      tiling_(tiling),
      is_dedicated_(dedication == Dedication::always) {
  shape_.extent = shape.target->fit(shape.extent);
  auto [wanted, must_be_dedicated] = describe_image(device.physical(), shape, tiling);
  is_dedicated_ |= must_be_dedicated;
  whole_image_ = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, wanted.arrayLayers},
                  .imageExtent = wanted.extent};
  const VkExternalMemoryImageCreateInfo exported{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, nullptr,
                                                 memory_handle_type};
  wanted.pNext = &exported;
  check(vk().CreateImage(device, &wanted, nullptr, &image_.raw), "vkCreateImage");
  VkMemoryRequirements needs{};
  vk().GetImageMemoryRequirements(device, image_.raw, &needs);
  allocate(needs);
  check(vk().BindImageMemory(device, image_.raw, memory_.raw, 0), "vkBindImageMemory");
  device.run([&](VkCommandBuffer commands) {
    change_owner(commands, VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, VK_IMAGE_LAYOUT_UNDEFINED);
    change_owner(commands, device.queue_family(), VK_QUEUE_FAMILY_EXTERNAL);
  });
  note_allocation(
      *this, "vulkan_image", "VK_IMAGE_TYPE_{}D, {}, (VkExtent3D){{{}, {}, {}}}, {}, VK_IMAGE_TILING_{}, {:#x}",
      wanted.imageType + 1, format_name(*shape.format), wanted.extent.width, wanted.extent.height, wanted.extent.depth,
      wanted.arrayLayers, tiling == Tiling::linear ? "LINEAR" : "OPTIMAL", wanted.usage);
}

Allocation::~Allocation() {
  if (notes::listener != nullptr) notes::listener->freed_in_vulkan(this);
}

Handle Allocation::export_handle() const {
  Handle handle = export_memory(device_, memory_.raw);
  if (notes::listener != nullptr) notes::listener->exported_from_vulkan(this, handle.get());
  return handle;
}

void Allocation::allocate(const VkMemoryRequirements& needs) {
  const VkMemoryDedicatedAllocateInfo dedicated{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, nullptr, image_.raw,
                                                buffer_.raw};
  const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                            is_dedicated_ ? &dedicated : nullptr, memory_handle_type};
  memory_.raw = device_.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &exported);
  memory_size_ = needs.size;
}

Pitches Allocation::pitches() const {
  if (image_.raw == VK_NULL_HANDLE || tiling_ != Tiling::linear) return {};
  const VkImageSubresource first{VK_IMAGE_ASPECT_COLOR_BIT};
  VkSubresourceLayout layout{};
  vk().GetImageSubresourceLayout(device_, image_.raw, &first, &layout);
  // Vulkan leaves the pitch of layers undefined where there is only one.
  if (whole_image_.imageSubresource.layerCount > 1) return {layout.rowPitch, layout.arrayPitch};
  return {layout.rowPitch, shape_.target->image_type == CL_MEM_OBJECT_IMAGE3D ? layout.depthPitch : 0};
}

void Allocation::change_owner(VkCommandBuffer commands, std::uint32_t from, std::uint32_t to,
                              VkImageLayout old_layout) const {
  const VkBufferMemoryBarrier buffer{VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                     nullptr,
                                     any_access,
                                     any_access,
                                     from,
                                     to,
                                     buffer_.raw,
                                     0,
                                     VK_WHOLE_SIZE};
  const VkImageSubresourceRange layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS};
  const VkImageMemoryBarrier image{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   nullptr,
                                   any_access,
                                   any_access,
                                   old_layout,
                                   VK_IMAGE_LAYOUT_GENERAL,
                                   from,
                                   to,
                                   image_.raw,
                                   layers};
  const bool is_image = image_.raw != VK_NULL_HANDLE;
  vk().CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                          nullptr, is_image ? 0 : 1, &buffer, is_image ? 1 : 0, &image);
}

void Allocation::copy(Direction direction, VkBuffer staging) const {
  notes::lose_track("it moves data by Vulkan's commands, which clgl does not record");
  const bool to_host = direction == Direction::to_host;
  const VkBufferCopy whole_buffer{0, 0, content_size_};
  const VkMemoryBarrier for_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_ACCESS_HOST_READ_BIT};
  device_.run([&](VkCommandBuffer commands) {
    change_owner(commands, VK_QUEUE_FAMILY_EXTERNAL, device_.queue_family());
    if (image_.raw == VK_NULL_HANDLE) {
      vk().CmdCopyBuffer(commands, to_host ? buffer_.raw : staging, to_host ? staging : buffer_.raw, 1, &whole_buffer);
    } else if (to_host) {
      vk().CmdCopyImageToBuffer(commands, image_.raw, VK_IMAGE_LAYOUT_GENERAL, staging, 1, &whole_image_);
    } else {
      vk().CmdCopyBufferToImage(commands, staging, image_.raw, VK_IMAGE_LAYOUT_GENERAL, 1, &whole_image_);
    }
    change_owner(commands, device_.queue_family(), VK_QUEUE_FAMILY_EXTERNAL);
    vk().CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &for_host, 0,
                            nullptr, 0, nullptr);
  });
}

Bytes Allocation::read() const {
  const Staging staging(device_, content_size_);
  copy(Direction::to_host, staging.buffer());
  return {staging.bytes().begin(), staging.bytes().end()};
}

void Allocation::write(std::span<const std::byte> content) const {
  if (content.size() != content_size_) throw std::invalid_argument("Vulkan writes only the whole of an object");
  const Staging staging(device_, content_size_);
  std::ranges::copy(content, staging.bytes().begin());
  copy(Direction::from_host, staging.buffer());
}

}  // namespace clgl::vulkan
