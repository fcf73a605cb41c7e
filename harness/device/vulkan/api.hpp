#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <vector>

namespace clgl::vulkan {

// The process's Vulkan 1.1 instance and its functions, which are named without their `vk`.
struct Api {
  VkInstance instance;
#define CLGL_VULKAN_FUNCTION(name) PFN_vk##name name;
#include "vulkan/functions.inc"
#undef CLGL_VULKAN_FUNCTION
};

// Loads Vulkan at the first use. Throws gl::Unavailable where there is no loader or no driver.
const Api& vk();

// Throws a std::runtime_error that names the call.
void check(VkResult result, const char* call);

// What a function gives that is called twice, for the count and then for the list.
template <class Item, class Function, class... Arguments>
std::vector<Item> listed_by(Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  if (count > 0) function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

}  // namespace clgl::vulkan
