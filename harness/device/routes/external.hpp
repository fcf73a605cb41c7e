#pragma once

#include <atomic>

#include "routes/external_cl.hpp"
#include "routes/external_gl.hpp"
#include "routes/route.hpp"

namespace clgl {

// Vulkan allocates the memory, and GL and OpenCL each import it. The OpenCL context is an ordinary one.
class ExternalRoute final : public Route {
 public:
  // For the current GL context. Throws gl::Unavailable unless all three APIs can work on this device.
  explicit ExternalRoute(cl_device_id device);

  const vulkan::Device& vulkan_device() const { return vulkan_; }
  const external::Calls& calls() const { return calls_; }
  // Of the images that it makes: linear if OpenCL assumes so, and otherwise optimal.
  vulkan::Tiling tiling() const { return tiling_; }

  // Memory for buffer_in() or texture_in(), where a test has to choose how it is allocated.
  external::SharedAllocation allocate(std::size_t size,
                                      vulkan::Dedication dedication = vulkan::Dedication::if_required) const;
  external::SharedAllocation allocate(const gl::TextureShape& shape, vulkan::Tiling tiling,
                                      vulkan::Dedication dedication = vulkan::Dedication::if_required) const;

  RouteName name() const override { return RouteName::external; }
  cl::Properties context_properties(const gl::Context& /*context*/) const override { return {}; }

  gl::Buffer make_buffer(std::size_t size) const override;
  gl::Buffer make_buffer(std::span<const std::byte> content) const override;
  gl::Texture make_texture(const gl::TextureShape& shape) const override;

  cl::Memory wrap(cl_context context, const gl::Buffer& buffer, cl_mem_flags flags) const override;
  cl::Memory wrap(cl_context context, const gl::Texture& texture, cl_mem_flags flags, int level) const override;

  cl_int acquire(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                 cl_event* done) const override;
  cl_int release(cl_command_queue queue, std::span<const cl_mem> objects, cl::WaitList after,
                 cl_event* done) const override;

  std::string second_opinion(std::span<const std::byte> got, std::span<const std::byte> expected) const override;

 private:
  external::SharedAllocation remembered(external::SharedAllocation allocation) const;
  std::vector<Bytes> contents_of_size(std::size_t size) const;

  const vulkan::Device& vulkan_;
  external::Calls calls_;
  vulkan::Tiling tiling_;

  // For the second opinion.
  mutable std::mutex made_mutex_;
  mutable std::vector<std::weak_ptr<const vulkan::Allocation>> made_;
  mutable std::atomic<bool> is_cls_turn_ = false;
};

}  // namespace clgl
