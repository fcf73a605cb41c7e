#include "reference/gl/egl_sibling.hpp"

#include <string_view>

#include "layer/refusal.hpp"
#include "reference/gl/egl.hpp"
#include "reference/gl/transfer.hpp"

namespace clgl::reference {
namespace {

using TargetAnImage = void (*)(GLenum target, CLeglImageKHR image);

#define CLGL_SIBLING_FUNCTIONS(F)                            \
  F(PFNGLBLITFRAMEBUFFERPROC, BlitFramebuffer)               \
  F(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus) \
  F(TargetAnImage, EGLImageTargetRenderbufferStorageOES)     \
  F(TargetAnImage, EGLImageTargetTexture2DOES)               \
  F(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D)

// What a sibling calls besides `Gl`. EGL's addresses hold for each context.
struct SiblingGl {
#define CLGL_MEMBER(Type, name) Type name = reinterpret_cast<Type>(eglGetProcAddress("gl" #name));
  CLGL_SIBLING_FUNCTIONS(CLGL_MEMBER)
#undef CLGL_MEMBER
};

const SiblingGl& sibling_gl() {
  static const SiblingGl functions;
  return functions;
}

GLuint new_bound_texture(const Gl& gl) {
  GLuint name = 0;
  gl.GenTextures(1, &name);
  gl.BindTexture(GL_TEXTURE_2D, name);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  return name;
}

// GL need not check an image's handle, and llvmpipe 22.3 follows a wild one. EGL has no query of an image, but an
// export of nothing looks it up.
bool is_unknown_to_egl(CLeglImageKHR image) {
  using Export = EGLBoolean (*)(EGLDisplay, EGLImage, EGLint * name, EGLint * handle, EGLint * stride);
  EGLDisplay display = eglGetCurrentDisplay();
  const char* extensions = eglQueryString(display, EGL_EXTENSIONS);
  if (!extensions || std::string_view(extensions).find("EGL_MESA_drm_image") == std::string_view::npos) return false;
  const auto export_image = reinterpret_cast<Export>(eglGetProcAddress("eglExportDRMImageMESA"));
  return !export_image(display, image, nullptr, nullptr, nullptr) && eglGetError() == EGL_BAD_PARAMETER;
}

// Only a texture tells an image's sized format. Mesa makes none of a cube face or of a slice of a volume, and those
// must be refused: through a renderbuffer it reaches the first face or slice, whichever the image is of.
std::optional<Storage> storage_as_a_texture(const Gl& gl, CLeglImageKHR image) {
  const GlObject texture{GL_TEXTURE_2D, new_bound_texture(gl)};
  sibling_gl().EGLImageTargetTexture2DOES(GL_TEXTURE_2D, image);
  std::optional<Storage> storage;
  if (gl.GetError() == GL_NO_ERROR) error_code_of([&] { storage = inspect(gl, texture); });
  gl.DeleteTextures(1, &texture.name);
  return storage;
}

GLuint new_bound_framebuffer(const Gl& gl) {
  GLuint name = 0;
  gl.GenFramebuffers(1, &name);
  gl.BindFramebuffer(GL_FRAMEBUFFER, name);
  return name;
}

void require_complete_framebuffer() {
  require(sibling_gl().CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE,
          CL_IMAGE_FORMAT_NOT_SUPPORTED);
}

}  // namespace

std::shared_ptr<ShareGroup> new_group_on(CLeglDisplayKHR display) {
  require(eglQueryString(display, EGL_VENDOR) != nullptr, CL_INVALID_VALUE);
  // A ShareGroup joins a context, so one is made for it to join. That binds an API, which the caller's thread must not
  // notice.
  EGLContext founder = EGL_NO_CONTEXT;
  TaskThread().run([&] {
    founder = create_egl_context(display, EGL_NO_CONTEXT);
    eglReleaseThread();
  });
  if (!founder) refuse(CL_OUT_OF_RESOURCES, "EGL gives no desktop GL 3.2 context on this display");
  const auto destroy = [display](EGLContext context) { eglDestroyContext(display, context); };
  const std::unique_ptr<void, decltype(destroy)> owned(founder, destroy);
  return std::make_shared<ShareGroup>(GlHandles{CL_EGL_DISPLAY_KHR, reinterpret_cast<std::intptr_t>(display),
                                                reinterpret_cast<std::intptr_t>(founder)});
}

EglSibling::EglSibling(std::shared_ptr<ShareGroup> group, CLeglImageKHR image) : group_(std::move(group)) {
  require(image, CL_INVALID_EGL_OBJECT_KHR);
  group_->run([&](const Gl& gl) {
    try {
      make_objects(gl, image);
    } catch (...) {
      delete_objects(gl);
      throw;
    }
  });
}

EglSibling::~EglSibling() {
  error_code_of([&] { group_->run([&](const Gl& gl) { delete_objects(gl); }); });
}

void EglSibling::make_objects(const Gl& gl, CLeglImageKHR image) {
  require(!is_unknown_to_egl(image), CL_INVALID_EGL_OBJECT_KHR);
  const SiblingGl& more = sibling_gl();
  gl.GenRenderbuffers(1, &renderbuffer_);
  gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer_);
  more.EGLImageTargetRenderbufferStorageOES(GL_RENDERBUFFER, image);
  const bool is_renderable = gl.GetError() == GL_NO_ERROR;
  const auto storage = storage_as_a_texture(gl, image);
  // GL's errors do not tell a wild handle from an image that it cannot use, but it can use each image in some way.
  require(is_renderable || storage, CL_INVALID_EGL_OBJECT_KHR);
  const auto format = storage ? storage->format() : std::nullopt;
  if (!is_renderable || !storage || !format) throw Refusal{CL_IMAGE_FORMAT_NOT_SUPPORTED};
  storage_ = *storage;
  format_ = *format;

  image_framebuffer_ = new_bound_framebuffer(gl);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer_);
  require_complete_framebuffer();

  staging_.name = new_bound_texture(gl);
  gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(storage_.internal_format), static_cast<GLsizei>(extent().width),
                static_cast<GLsizei>(extent().height), 0, format_.layout, format_.type, nullptr);
  staging_framebuffer_ = new_bound_framebuffer(gl);
  more.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, staging_.name, 0);
  require_complete_framebuffer();
}

void EglSibling::delete_objects(const Gl& gl) const {
  for (const GLuint framebuffer : {image_framebuffer_, staging_framebuffer_}) gl.DeleteFramebuffers(1, &framebuffer);
  gl.DeleteRenderbuffers(1, &renderbuffer_);
  gl.DeleteTextures(1, &staging_.name);
}

void EglSibling::blit(const Gl& gl, GLuint from, GLuint to) const {
  const auto width = static_cast<GLint>(extent().width);
  const auto height = static_cast<GLint>(extent().height);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  sibling_gl().BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void EglSibling::read(const Mapping& to) const {
  group_->run([&](const Gl& gl) {
    blit(gl, image_framebuffer_, staging_framebuffer_);
    if (gl.GetError() != GL_NO_ERROR) refuse(CL_OUT_OF_RESOURCES, "glBlitFramebuffer failed from an EGL image");
    read_from_gl(gl, staging_, storage_, to);
  });
}

void EglSibling::write(const Mapping& from) const {
  group_->run([&](const Gl& gl) {
    write_to_gl(gl, staging_, storage_, from);
    blit(gl, staging_framebuffer_, image_framebuffer_);
    gl.Finish();
    if (gl.GetError() != GL_NO_ERROR) refuse(CL_OUT_OF_RESOURCES, "glBlitFramebuffer failed to an EGL image");
  });
}

}  // namespace clgl::reference
