#include "routes/external_cl.hpp"

#include <algorithm>

#include "cl/info.hpp"

namespace clgl::external {
namespace {

cl_mem taking(vulkan::Handle& handle, cl_mem made) {
  if (made != nullptr) handle.mark_imported();
  return made;
}

}  // namespace

cl_version revision_of(cl_device_id device, std::string_view extension) {
  for (const auto& listed : cl::info_list<cl_name_version>(device, CL_DEVICE_EXTENSIONS_WITH_VERSION)) {
    if (extension == listed.name) return std::max<cl_version>(listed.version, 1);
  }
  return 0;
}

vulkan::Uuid uuid_in_cl(cl_device_id device, cl_device_info name) { return cl::info<vulkan::Uuid>(device, name); }

bool assumes_linear_images(cl_device_id device) {
  // A driver that cannot answer, as one before revision 0.9.3 need not, assumes nothing.
  std::array<cl_external_memory_handle_type_khr, 32> types{};
  return clGetDeviceInfo(device, assume_linear_handle_types, sizeof types, types.data(), nullptr) == CL_SUCCESS &&
         std::ranges::count(types, memory_handle_type) > 0;
}

MemoryProperties properties_of(const vulkan::Handle& handle) {
  return {memory_handle_type, static_cast<cl_mem_properties>(handle.get()), 0};
}

MemoryProperties properties_of(const vulkan::Handle& handle, cl_device_id only_for) {
  auto properties = properties_of(handle);
  properties.insert(properties.end() - 1, {mem_device_handle_list, reinterpret_cast<cl_mem_properties>(only_for), 0});
  return properties;
}

cl_image_desc description_of(const vulkan::Allocation& image) {
  const Target& target = *image.shape().target;
  const auto [width, height, depth] = image.shape().extent;
  cl_image_desc description{target.image_type, width};
  if (target.axes() > 1)
    (target.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? description.image_array_size : description.image_height) =
        height;
  if (target.axes() > 2)
    (target.image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? description.image_array_size : description.image_depth) = depth;
  description.image_row_pitch = image.pitches().row;
  description.image_slice_pitch = image.pitches().slice;
  return description;
}

cl_mem try_import_buffer(cl_context context, vulkan::Handle& handle, const MemoryProperties& properties,
                         cl_mem_flags flags, std::size_t size, void* host_ptr) {
  return taking(handle, clCreateBufferWithProperties(context, properties.data(), flags, size, host_ptr, cl::errcode()));
}

cl_mem try_import_image(cl_context context, vulkan::Handle& handle, const MemoryProperties& properties,
                        cl_mem_flags flags, const vulkan::Allocation& image, void* host_ptr) {
  const cl_image_format format = image.shape().format->cl_format();
  const cl_image_desc description = description_of(image);
  return taking(handle, clCreateImageWithProperties(context, properties.data(), flags, &format, &description, host_ptr,
                                                    cl::errcode()));
}

cl::Memory import_buffer(cl_context context, const vulkan::Allocation& buffer, cl_mem_flags flags) {
  auto handle = buffer.export_handle();
  return cl::created(try_import_buffer(context, handle, properties_of(handle), flags, buffer.content_size()));
}

cl::Memory import_image(cl_context context, const vulkan::Allocation& image, cl_mem_flags flags) {
  if (!lists_format(context, flags, image.shape().target->image_type, image.shape().format->cl_format()))
    throw gl::Unavailable("the device has no images of this format, and so need not import one");
  auto handle = image.export_handle();
  return cl::created(try_import_image(context, handle, properties_of(handle), flags, image));
}

}  // namespace clgl::external
