#pragma once

#include "cl/handle.hpp"
#include "routes/external_calls.hpp"
#include "vulkan/allocation.hpp"

// OpenCL's side of what Vulkan allocates.
namespace clgl::external {

// As CL_MAKE_VERSION makes it, or 0 if the device does not list the extension. Those before 1.0.0 are provisional.
cl_version revision_of(cl_device_id device, std::string_view extension);

// `name` is CL_DEVICE_UUID_KHR or CL_DRIVER_UUID_KHR.
vulkan::Uuid uuid_in_cl(cl_device_id device, cl_device_info name);

// Whether the device takes imported images to be linear. Otherwise their layout is its own choice.
bool assumes_linear_images(cl_device_id device);

using MemoryProperties = std::vector<cl_mem_properties>;
// The terminated list that imports it.
MemoryProperties properties_of(const vulkan::Handle& handle);
MemoryProperties properties_of(const vulkan::Handle& handle, cl_device_id only_for);
cl_image_desc description_of(const vulkan::Allocation& image);

// These give the handle to the driver if it succeeds, and are unchecked: the code is in cl::last_errcode().
cl_mem try_import_buffer(cl_context context, vulkan::Handle& handle, const MemoryProperties& properties,
                         cl_mem_flags flags, std::size_t size, void* host_ptr = nullptr);
cl_mem try_import_image(cl_context context, vulkan::Handle& handle, const MemoryProperties& properties,
                        cl_mem_flags flags, const vulkan::Allocation& image, void* host_ptr = nullptr);

cl::Memory import_buffer(cl_context context, const vulkan::Allocation& buffer, cl_mem_flags flags = CL_MEM_READ_WRITE);
// Throws gl::Unavailable for a format that the context does not list.
cl::Memory import_image(cl_context context, const vulkan::Allocation& image, cl_mem_flags flags = CL_MEM_READ_WRITE);

}  // namespace clgl::external
