#include "routes/external.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cl/devices.hpp"
#include "notes/notes.hpp"

namespace clgl {
namespace {

const vulkan::Device& matching_vulkan_device(cl_device_id device) {
  const notes::Unrecorded matching;  // a C program does its own
  if (cl::version_of(device) < ApiVersion{3, 0}) throw gl::Unavailable("importing memory needs OpenCL 3.0");
  const auto candidates = vulkan::physical_devices();
  if (external::revision_of(device, "cl_khr_device_uuid") == 0)
    throw gl::Unavailable("without cl_khr_device_uuid, the device cannot be found among Vulkan's");
  const vulkan::Uuid uuid = external::uuid_in_cl(device, CL_DEVICE_UUID_KHR);

  std::string reason = fmt::format("no Vulkan device has OpenCL's UUID {}", vulkan::to_string(uuid));
  for (const auto& candidate : candidates)
    reason += fmt::format("; {} has {}", candidate.name, vulkan::to_string(candidate.device_uuid));
  // A device can have two Vulkan drivers, of which only one is GL's.
  for (const auto& candidate : candidates) {
    if (candidate.device_uuid != uuid) continue;
    try {
      external::require_gl_to_match(candidate);
      return vulkan::Device::of(candidate);
    } catch (const gl::Unavailable& lack) {
      reason = lack.what();
    }
  }
  throw gl::Unavailable(reason);
}

}  // namespace

ExternalRoute::ExternalRoute(cl_device_id device)
    : vulkan_(matching_vulkan_device(device)),
      calls_{cl::platform_of(device)},
      tiling_(external::assumes_linear_images(device) ? vulkan::Tiling::linear : vulkan::Tiling::optimal) {}

external::SharedAllocation ExternalRoute::allocate(std::size_t size, vulkan::Dedication dedication) const {
  return remembered(std::make_shared<vulkan::Allocation>(vulkan_, size, dedication));
}

external::SharedAllocation ExternalRoute::allocate(const gl::TextureShape& shape, vulkan::Tiling tiling,
                                                   vulkan::Dedication dedication) const {
  return remembered(std::make_shared<vulkan::Allocation>(vulkan_, shape, tiling, dedication));
}

gl::Buffer ExternalRoute::make_buffer(std::size_t size) const { return external::buffer_in(allocate(size)); }

gl::Buffer ExternalRoute::make_buffer(std::span<const std::byte> content) const {
  auto buffer = make_buffer(content.size());
  buffer.write(content);
  return buffer;
}

gl::Texture ExternalRoute::make_texture(const gl::TextureShape& shape) const {
  if (!has_images_of(name(), *shape.target) || shape.levels > 1)
    throw gl::Unavailable("OpenCL imports only whole images of one level, and of its own types");
  return external::texture_in(allocate(shape, tiling_));
}

cl::Memory ExternalRoute::wrap(cl_context context, const gl::Buffer& buffer, cl_mem_flags flags) const {
  return external::import_buffer(context, external::allocation_of(buffer), flags);
}

cl::Memory ExternalRoute::wrap(cl_context context, const gl::Texture& texture, cl_mem_flags flags, int level) const {
  if (level != 0) throw std::invalid_argument("an imported texture has only level 0");
  return external::import_image(context, external::allocation_of(texture), flags);
}

cl_int ExternalRoute::acquire(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                              cl_event* done) const {
  is_cls_turn_ = true;
  return calls_.clEnqueueAcquireExternalMemObjectsKHR(queue, static_cast<cl_uint>(objects.size()), objects.data(),
                                                      static_cast<cl_uint>(after.size()), cl::list_or_null(after),
                                                      done);
}

cl_int ExternalRoute::release(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                              cl_event* done) const {
  is_cls_turn_ = false;
  return calls_.clEnqueueReleaseExternalMemObjectsKHR(queue, static_cast<cl_uint>(objects.size()), objects.data(),
                                                      static_cast<cl_uint>(after.size()), cl::list_or_null(after),
                                                      done);
}

external::SharedAllocation ExternalRoute::remembered(external::SharedAllocation allocation) const {
  const std::lock_guard lock(made_mutex_);
  std::erase_if(made_, [](const auto& each) { return each.expired(); });
  made_.push_back(allocation);
  return allocation;
}

std::vector<Bytes> ExternalRoute::contents_of_size(std::size_t size) const {
  const std::lock_guard lock(made_mutex_);
  std::vector<Bytes> contents;
  for (const auto& each : made_) {
    const auto allocation = each.lock();
    if (allocation && allocation->content_size() == size) contents.push_back(allocation->read());
  }
  return contents;
}

// A check does not say which object it read, so the object is known by its size, and then by holding either answer.
std::string ExternalRoute::second_opinion(std::span<const std::byte> got, std::span<const std::byte> expected) const {
  const notes::Unrecorded unrecorded;
  std::vector<Bytes> contents;
  try {
    contents = contents_of_size(expected.size());
  } catch (const std::runtime_error& error) {
    return fmt::format("Vulkan cannot read it: {}", error.what());
  }
  const auto holds = [&](std::span<const std::byte> bytes) {
    return std::ranges::any_of(contents, [&](const Bytes& content) { return std::ranges::equal(content, bytes); });
  };
  const char* reader = is_cls_turn_ ? "OpenCL" : "GL";
  const char* writer = is_cls_turn_ ? "GL" : "OpenCL";
  // Both are the same bytes where a kernel got only a channel wrong that the format does not store.
  const bool reader_is_right = holds(got) && !std::ranges::equal(got, expected);
  if (reader_is_right) return fmt::format("Vulkan reads the same as {}, so {} disagrees with both", reader, writer);
  if (holds(expected)) return fmt::format("Vulkan reads what {} left, so {} disagrees with both", writer, reader);
  return contents.empty() ? "" : "Vulkan reads something else again, so no two of the three agree";
}

}  // namespace clgl
