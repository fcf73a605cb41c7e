#pragma once

#include <CL/cl_egl.h>

#include "gl/context.hpp"
#include "gl/texture.hpp"

// EGL's images and syncs, in the types that OpenCL gives them. The contexts here are those of egl and gles.
namespace clgl::gl {

CLeglDisplayKHR egl_display_of(const Context& context);

// Throws Unavailable unless the context's display has the extension.
void require_egl_extension(const Context& context, std::string_view name);

// An image of one level of a 2D texture or a cube face, or of a renderbuffer. Its source keeps its texels.
class EglImage {
 public:
  // The context is current. Throws Unavailable for a target or a format of which this EGL makes no image.
  EglImage(const Context& context, const Texture& source, int level = 0);
  EglImage(const EglImage&) = delete;
  EglImage& operator=(const EglImage&) = delete;
  ~EglImage() { destroy(); }

  operator CLeglImageKHR() const { return image_; }
  CLeglDisplayKHR display() const { return display_; }
  void destroy();

 private:
  CLeglDisplayKHR display_;
  CLeglImageKHR image_ = nullptr;
};

class EglSync {
 public:
  // A fence follows the current context's commands so far, and is flushed. Only the host signals a reusable sync.
  enum class Type { fence, reusable };

  // Throws Unavailable if this EGL has no syncs of the type.
  explicit EglSync(const Context& context, Type type = Type::fence);
  EglSync(const EglSync&) = delete;
  EglSync& operator=(const EglSync&) = delete;
  ~EglSync() { destroy(); }

  operator CLeglSyncKHR() const { return sync_; }
  CLeglDisplayKHR display() const { return display_; }
  // False also for a sync that EGL no longer knows.
  bool is_signalled() const;
  void destroy();

 private:
  CLeglDisplayKHR display_;
  CLeglSyncKHR sync_ = nullptr;
};

}  // namespace clgl::gl
