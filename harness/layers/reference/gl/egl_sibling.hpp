// EGL images, as seen from a private context. They belong to a display and to no share group.
#pragma once

#include <CL/cl_egl.h>

#include <memory>

#include "reference/gl/object.hpp"
#include "reference/gl/share_group.hpp"

namespace clgl::reference {

// A private context in a share group of its own. Refuses a display that is not live.
std::shared_ptr<ShareGroup> new_group_on(CLeglDisplayKHR display);

// The driver's own user of an EGL image's storage. It keeps the pixels after the image and its source are destroyed.
class EglSibling {
 public:
  // Refuses a handle that is no image of the group's display, and an image that GL cannot copy.
  EglSibling(std::shared_ptr<ShareGroup> group, CLeglImageKHR image);
  EglSibling(const EglSibling&) = delete;
  EglSibling& operator=(const EglSibling&) = delete;
  ~EglSibling();

  Extent extent() const { return storage_.extent; }
  const TexelFormat& format() const { return format_; }

  // When these return, every context can see the result.
  void read(const Mapping& to) const;
  void write(const Mapping& from) const;

 private:
  void make_objects(const Gl& gl, CLeglImageKHR image);
  void delete_objects(const Gl& gl) const;
  void blit(const Gl& gl, GLuint from, GLuint to) const;

  std::shared_ptr<ShareGroup> group_;
  Storage storage_;
  TexelFormat format_{};
  // Mesa reads the wrong texels from a texture that is an image of a mip level. So the sibling is a renderbuffer, and
  // its texels pass through a texture of the same format.
  GLuint renderbuffer_ = 0;
  GlObject staging_{GL_TEXTURE_2D, 0};
  GLuint image_framebuffer_ = 0;
  GLuint staging_framebuffer_ = 0;
};

}  // namespace clgl::reference
