#pragma once

#include "routes/external.hpp"
#include "vulkan/semaphore.hpp"

namespace clgl {
namespace external {

// A binary one, for the queue's device. The caller releases it.
cl_semaphore_khr import_semaphore(const Calls& calls, cl_command_queue queue, vulkan::Handle handle);

}  // namespace external

// A binary semaphore that Vulkan makes, and that GL and OpenCL both import. Signals and waits must alternate, and a
// signal must be flushed before its wait is issued.
class SharedSemaphore {
 public:
  // Throws gl::Unavailable if one of the three has no such semaphores.
  SharedSemaphore(const ExternalRoute& route, cl_command_queue queue);
  SharedSemaphore(const SharedSemaphore&) = delete;
  SharedSemaphore& operator=(const SharedSemaphore&) = delete;
  // Finishes GL's work and the queue's.
  ~SharedSemaphore();

  // The GL objects whose memory changes hands.
  struct Objects {
    std::vector<GLuint> buffers;
    std::vector<GLuint> textures;
  };

  // The signals flush.
  void signal_in_gl(const Objects& objects) const;
  void wait_in_gl(const Objects& objects) const;
  void signal_in_cl(cl::WaitList after = {}, cl_event* done = nullptr) const;
  void wait_in_cl(cl::WaitList after = {}, cl_event* done = nullptr) const;

  cl_semaphore_khr in_cl() const { return in_cl_.get(); }

 private:
  using Release = external::Function<clReleaseSemaphoreKHR_fn>;

  const external::Calls& calls_;
  cl_command_queue queue_;
  vulkan::Semaphore in_vulkan_;
  std::unique_ptr<std::remove_pointer_t<cl_semaphore_khr>, Release> in_cl_;
  GLuint in_gl_ = 0;
};

// Hands objects from GL to a queue and back, with no wait on the host. Acquire comes after to_cl(), and release
// before to_gl().
class SemaphorePair {
 public:
  SemaphorePair(const ExternalRoute& route, cl_command_queue queue, SharedSemaphore::Objects objects)
      : gl_is_done_(route, queue), cl_is_done_(route, queue), objects_(std::move(objects)) {}

  void to_cl() const {
    gl_is_done_.signal_in_gl(objects_);
    gl_is_done_.wait_in_cl();
  }
  void to_gl() const {
    cl_is_done_.signal_in_cl();
    cl_is_done_.wait_in_gl(objects_);
  }

 private:
  SharedSemaphore gl_is_done_;
  SharedSemaphore cl_is_done_;
  SharedSemaphore::Objects objects_;
};

}  // namespace clgl
