#pragma once

#include <memory>

#include "vulkan/allocation.hpp"

// GL's side of what Vulkan allocates. All of it is for the current context.
namespace clgl::external {

using SharedAllocation = std::shared_ptr<const vulkan::Allocation>;

// Throws gl::Unavailable unless GL can import memory, and would be able to import this device's.
void require_gl_to_match(const vulkan::PhysicalDevice& device);
void require_gl_extension(const char* name);

// The object keeps the allocation.
gl::Buffer buffer_in(const SharedAllocation& allocation);
gl::Texture texture_in(const SharedAllocation& allocation);

// Of an object that was made by one of those.
const vulkan::Allocation& allocation_of(const gl::Object& object);

}  // namespace clgl::external
