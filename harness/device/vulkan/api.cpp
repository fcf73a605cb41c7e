#include "vulkan/api.hpp"

#include <fmt/format.h>

#include "cl/library.hpp"
#include "gl/texture.hpp"

namespace clgl::vulkan {
namespace {

std::string result_name(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "VK_ERROR_OUT_OF_HOST_MEMORY";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "VK_ERROR_OUT_OF_DEVICE_MEMORY";
    case VK_ERROR_INITIALIZATION_FAILED: return "VK_ERROR_INITIALIZATION_FAILED";
    case VK_ERROR_DEVICE_LOST: return "VK_ERROR_DEVICE_LOST";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "VK_ERROR_INCOMPATIBLE_DRIVER";
    case VK_ERROR_TOO_MANY_OBJECTS: return "VK_ERROR_TOO_MANY_OBJECTS";
    default: return fmt::format("the VkResult {}", static_cast<int>(result));
  }
}

PFN_vkGetInstanceProcAddr open_loader() {
  try {
    return cl::Library("libvulkan.so.1")
        .find<std::remove_pointer_t<PFN_vkGetInstanceProcAddr>>("vkGetInstanceProcAddr");
  } catch (const std::runtime_error&) {
    throw gl::Unavailable("there is no Vulkan: libvulkan.so.1 cannot be loaded");
  }
}

Api load_api() {
  const auto find = open_loader();
  if (find == nullptr || find(nullptr, "vkEnumerateInstanceVersion") == nullptr)
    throw gl::Unavailable("the Vulkan loader is older than 1.1");
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "clgl", .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo wanted{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  Api api{};
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"));
  if (const VkResult result = create(&wanted, nullptr, &api.instance); result != VK_SUCCESS)
    throw gl::Unavailable("there is no Vulkan driver: vkCreateInstance gave " + result_name(result));
#define CLGL_VULKAN_FUNCTION(name) api.name = reinterpret_cast<PFN_vk##name>(find(api.instance, "vk" #name));
#include "vulkan/functions.inc"
#undef CLGL_VULKAN_FUNCTION
  return api;
}

}  // namespace

const Api& vk() {
  static const Api api = load_api();
  return api;
}

void check(VkResult result, const char* call) {
  if (result != VK_SUCCESS) throw std::runtime_error(fmt::format("{} gave {}", call, result_name(result)));
}

}  // namespace clgl::vulkan
