#include "gl/egl_objects.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "gl/egl_api.hpp"
#include "notes/notes.hpp"

namespace clgl::gl {
namespace {

// The extensions' functions, since many displays that have images are of EGL 1.4.
#define CLGL_EGL_FUNCTION(Type, name) reinterpret_cast<Type>(eglGetProcAddress(#name))

struct ImageSource {
  GLenum gl_target;
  EGLenum target;
  std::string_view target_name;
  std::string_view extension;
};

#define CLGL_IMAGE_SOURCE(target, extension) \
  { target, EGL_##target, "EGL_" #target, "EGL_KHR_gl_" extension "_image" }
constexpr ImageSource image_sources[] = {
    CLGL_IMAGE_SOURCE(GL_TEXTURE_2D, "texture_2D"),
    CLGL_IMAGE_SOURCE(GL_RENDERBUFFER, "renderbuffer"),
    CLGL_IMAGE_SOURCE(GL_TEXTURE_CUBE_MAP_POSITIVE_X, "texture_cubemap"),
    CLGL_IMAGE_SOURCE(GL_TEXTURE_CUBE_MAP_NEGATIVE_X, "texture_cubemap"),
    CLGL_IMAGE_SOURCE(GL_TEXTURE_CUBE_MAP_POSITIVE_Y, "texture_cubemap"),
    CLGL_IMAGE_SOURCE(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, "texture_cubemap"),
    CLGL_IMAGE_SOURCE(GL_TEXTURE_CUBE_MAP_POSITIVE_Z, "texture_cubemap"),
    CLGL_IMAGE_SOURCE(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, "texture_cubemap"),
};
#undef CLGL_IMAGE_SOURCE

const ImageSource& image_source_for(const Target& target) {
  for (const auto& source : image_sources) {
    if (source.gl_target == target.gl_target) return source;
  }
  throw Unavailable(fmt::format("EGL has no image of a whole {} texture", target.name));
}

// EGL names no formats that it must take, but one that refuses the plainest is broken.
[[noreturn]] void throw_for_refused_image(const Format& format) {
  const std::string refusal = fmt::format("eglCreateImageKHR failed (EGL error {:#x})", eglGetError());
  if (&format == &format_named("rgba8")) throw std::runtime_error(refusal);
  throw Unavailable("this EGL makes no image of the format: " + refusal);
}

}  // namespace

CLeglDisplayKHR egl_display_of(const Context& context) {
  return reinterpret_cast<CLeglDisplayKHR>(context.sharing_properties().value_of(CL_EGL_DISPLAY_KHR));
}

void require_egl_extension(const Context& context, std::string_view name) {
  const char* listed = eglQueryString(egl_display_of(context), EGL_EXTENSIONS);
  if (listed == nullptr || !contains(nonempty_parts(listed, " "), std::string(name)))
    throw Unavailable(fmt::format("the EGL display lacks {}", name));
}

EglImage::EglImage(const Context& context, const Texture& source, int level) : display_(egl_display_of(context)) {
  const auto& [gl_target, target, target_name, extension] = image_source_for(source.target());
  require_egl_extension(context, extension);
  const EGLint of_a_texture[] = {EGL_IMAGE_PRESERVED, EGL_TRUE, EGL_GL_TEXTURE_LEVEL, level, EGL_NONE};
  const EGLint of_a_renderbuffer[] = {EGL_IMAGE_PRESERVED, EGL_TRUE, EGL_NONE};
  const auto owner = context.sharing_properties().value_of(CL_GL_CONTEXT_KHR);
  image_ = CLGL_EGL_FUNCTION(PFNEGLCREATEIMAGEKHRPROC, eglCreateImageKHR)(
      display_, reinterpret_cast<EGLContext>(owner), target,
      reinterpret_cast<EGLClientBuffer>(std::uintptr_t{source.name()}),
      source.target().is_renderbuffer() ? of_a_renderbuffer : of_a_texture);
  if (image_ == EGL_NO_IMAGE) throw_for_refused_image(source.format());
  if (notes::listener != nullptr)
    notes::listener->made_egl_image({image_, owner, target_name, gl_target == GL_RENDERBUFFER, source.name(), level});
}

void EglImage::destroy() {
  if (image_ == nullptr) return;
  notes::did("destroy_egl_image($0)", {image_});
  CLGL_EGL_FUNCTION(PFNEGLDESTROYIMAGEKHRPROC, eglDestroyImageKHR)(display_, std::exchange(image_, nullptr));
}

EglSync::EglSync(const Context& context, Type type) : display_(egl_display_of(context)) {
  const bool is_a_fence = type == Type::fence;
  require_egl_extension(context, is_a_fence ? "EGL_KHR_fence_sync" : "EGL_KHR_reusable_sync");
  sync_ = CLGL_EGL_FUNCTION(PFNEGLCREATESYNCKHRPROC, eglCreateSyncKHR)(
      display_, is_a_fence ? EGL_SYNC_FENCE_KHR : EGL_SYNC_REUSABLE_KHR, nullptr);
  if (sync_ == EGL_NO_SYNC) {
    const EGLint error = eglGetError();
    if (error == EGL_BAD_MATCH) throw Unavailable("this GL context cannot place EGL's fences");
    throw std::runtime_error(fmt::format("eglCreateSyncKHR failed (EGL error {:#x})", error));
  }
  if (notes::listener != nullptr)
    notes::listener->made_egl_sync(sync_, is_a_fence ? "EGL_SYNC_FENCE_KHR" : "EGL_SYNC_REUSABLE_KHR");
  const notes::Unrecorded part_of_that;
  glFlush();
}

bool EglSync::is_signalled() const {
  return CLGL_EGL_FUNCTION(PFNEGLCLIENTWAITSYNCKHRPROC, eglClientWaitSyncKHR)(display_, sync_, 0, 0) ==
         EGL_CONDITION_SATISFIED;
}

void EglSync::destroy() {
  if (sync_ == nullptr) return;
  notes::did("destroy_egl_sync($0)", {sync_});
  CLGL_EGL_FUNCTION(PFNEGLDESTROYSYNCKHRPROC, eglDestroySyncKHR)(display_, std::exchange(sync_, nullptr));
}

}  // namespace clgl::gl
