// cl_khr_egl_image and cl_khr_egl_event. These parts wrap what the rest of the driver has put into the table.
#pragma once

#include <atomic>
#include <memory>

#include "layer/layer.hpp"
#include "layer/registry.hpp"
#include "reference/driver/driver.hpp"
#include "reference/gl/egl_sibling.hpp"

namespace clgl::reference {

void install_egl_images(Table& table);
void install_egl_acquire(Table& table);
void install_egl_events(Table& table);

#ifdef __linux__
inline void install_egl(Table& table) {
  install_egl_images(table);
  install_egl_acquire(table);
  install_egl_events(table);
}
#else
inline void install_egl(Table& /*table*/) {}
#endif

// An image that was made from an EGL image is an ordinary one of the same shape, and this.
struct EglImageRecord {
  EglImageRecord(std::shared_ptr<ShareGroup> group, CLeglImageKHR image) : sibling(std::move(group), image) {}

  EglSibling sibling;
  // Where the flags keep the host from mapping the image, its texels pass through this one. Otherwise null.
  OwnedMemory mappable;
  std::atomic<bool> acquired = false;  // As of the commands enqueued so far.
};

// Never destroyed, like the other records.
inline Registry<cl_mem, EglImageRecord>& egl_images() {
  static auto& all = *new Registry<cl_mem, EglImageRecord>;
  return all;
}

bool is_egl_fence_event(cl_event event);

}  // namespace clgl::reference
