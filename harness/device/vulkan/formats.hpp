#pragma once

#include "gl/texture.hpp"
#include "vulkan/device.hpp"

namespace clgl::vulkan {

enum class Tiling { optimal, linear };

struct ImageDescription {
  VkImageCreateInfo info;  // without its chain
  bool must_be_dedicated;
};

// Such as "VK_FORMAT_R8_UNORM".
const char* format_name(const Format& format);

// The image that a GL texture of this shape is an alias of. Throws gl::Unavailable if the device cannot export one.
ImageDescription describe_image(const PhysicalDevice& device, const gl::TextureShape& shape, Tiling tiling);

}  // namespace clgl::vulkan
