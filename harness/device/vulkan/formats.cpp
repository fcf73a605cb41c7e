#include "vulkan/formats.hpp"

#include <map>

#include "vulkan/handle.hpp"

namespace clgl::vulkan {
namespace {

struct NamedFormat {
  VkFormat value;
  const char* name;
};

NamedFormat format_of(const Format& format) {
  // clang-format off
#define CLGL_PAIR(in_gl, in_vulkan) {in_gl, {in_vulkan, #in_vulkan}}
#define CLGL_R_RG_AND_RGBA(bits, gl_suffix, vk_suffix)                            \
  CLGL_PAIR(GL_R##bits##gl_suffix, VK_FORMAT_R##bits##_##vk_suffix),              \
  CLGL_PAIR(GL_RG##bits##gl_suffix, VK_FORMAT_R##bits##G##bits##_##vk_suffix),    \
  CLGL_PAIR(GL_RGBA##bits##gl_suffix, VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##vk_suffix)
  static const std::map<GLenum, NamedFormat> formats{
      CLGL_R_RG_AND_RGBA(8, , UNORM),       CLGL_R_RG_AND_RGBA(16, , UNORM),
      CLGL_R_RG_AND_RGBA(8, _SNORM, SNORM), CLGL_R_RG_AND_RGBA(16, _SNORM, SNORM),
      CLGL_R_RG_AND_RGBA(16, F, SFLOAT),    CLGL_R_RG_AND_RGBA(32, F, SFLOAT),
      CLGL_R_RG_AND_RGBA(8, I, SINT),       CLGL_R_RG_AND_RGBA(16, I, SINT),  CLGL_R_RG_AND_RGBA(32, I, SINT),
      CLGL_R_RG_AND_RGBA(8, UI, UINT),      CLGL_R_RG_AND_RGBA(16, UI, UINT), CLGL_R_RG_AND_RGBA(32, UI, UINT),
      CLGL_PAIR(GL_SRGB8_ALPHA8, VK_FORMAT_R8G8B8A8_SRGB)};
#undef CLGL_R_RG_AND_RGBA
#undef CLGL_PAIR
  // clang-format on
  const auto found = formats.find(format.internal_format);
  if (found == formats.end()) throw gl::Unavailable("only GL's sized colour formats are put in imported memory");
  return found->second;
}

// GL cannot be told an image's usage, so GL_EXT_memory_object wants all that the format has (its issue 13).
VkImageUsageFlags every_usage(VkPhysicalDevice device, VkFormat format, Tiling tiling) {
  VkFormatProperties properties{};
  vk().GetPhysicalDeviceFormatProperties(device, format, &properties);
  const auto features = tiling == Tiling::linear ? properties.linearTilingFeatures : properties.optimalTilingFeatures;
  VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if ((features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT) != 0) usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
  if ((features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) != 0) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  if ((features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT) != 0)
    usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
  return usage;
}

void set_size(VkImageCreateInfo& image, const gl::TextureShape& shape) {
  const Extent size = shape.target->fit(shape.extent);
  image.extent = {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
                  static_cast<std::uint32_t>(size.depth)};
  image.arrayLayers = 1;
  switch (shape.target->image_type) {
    case CL_MEM_OBJECT_IMAGE1D:
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      image.imageType = VK_IMAGE_TYPE_1D;
      return std::swap(image.arrayLayers, image.extent.height);
    case CL_MEM_OBJECT_IMAGE3D: image.imageType = VK_IMAGE_TYPE_3D; return;
    default: image.imageType = VK_IMAGE_TYPE_2D; return std::swap(image.arrayLayers, image.extent.depth);
  }
}

bool is_within(const VkImageCreateInfo& image, const VkImageFormatProperties& limits) {
  return image.extent.width <= limits.maxExtent.width && image.extent.height <= limits.maxExtent.height &&
         image.extent.depth <= limits.maxExtent.depth && image.arrayLayers <= limits.maxArrayLayers;
}

}  // namespace

const char* format_name(const Format& format) { return format_of(format).name; }

ImageDescription describe_image(const PhysicalDevice& device, const gl::TextureShape& shape, Tiling tiling) {
  VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                          .flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT,  // since GL has texture views: issue 17
                          .format = format_of(*shape.format).value,
                          .mipLevels = 1,
                          .samples = VK_SAMPLE_COUNT_1_BIT,
                          .tiling = tiling == Tiling::linear ? VK_IMAGE_TILING_LINEAR : VK_IMAGE_TILING_OPTIMAL};
  image.usage = every_usage(device.handle, image.format, tiling);
  set_size(image, shape);

  const VkPhysicalDeviceExternalImageFormatInfo exported{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO,
                                                         nullptr, memory_handle_type};
  const VkPhysicalDeviceImageFormatInfo2 asked{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2,
                                               &exported,
                                               image.format,
                                               image.imageType,
                                               image.tiling,
                                               image.usage,
                                               image.flags};
  VkExternalImageFormatProperties external{VK_STRUCTURE_TYPE_EXTERNAL_IMAGE_FORMAT_PROPERTIES};
  VkImageFormatProperties2 answer{VK_STRUCTURE_TYPE_IMAGE_FORMAT_PROPERTIES_2, &external};
  const VkResult result = vk().GetPhysicalDeviceImageFormatProperties2(device.handle, &asked, &answer);
  if (result != VK_ERROR_FORMAT_NOT_SUPPORTED) check(result, "vkGetPhysicalDeviceImageFormatProperties2");
  const auto features = external.externalMemoryProperties.externalMemoryFeatures;
  if (result != VK_SUCCESS || (features & VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) == 0)
    throw gl::Unavailable("Vulkan cannot export an image of this type, format and tiling");
  if (!is_within(image, answer.imageFormatProperties)) throw gl::Unavailable("Vulkan has no such image of this size");
  return {image, (features & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT) != 0};
}

}  // namespace clgl::vulkan
