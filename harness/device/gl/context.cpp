#include "gl/context.hpp"

#include <glad/gl.h>

#include <mutex>
#include <utility>
#include "gl/noted_context.hpp"
#include "gl/window_system.hpp"

namespace clgl::gl {
namespace {

const WindowSystem& window_system(Winsys winsys) {
#if defined(_WIN32)
  if (winsys == Winsys::wgl) return wgl;
#elif defined(__APPLE__)
  if (winsys == Winsys::cgl) return cgl;
#else
  if (winsys == Winsys::glx) return glx;
  if (winsys == Winsys::egl) return egl;
  if (winsys == Winsys::gles) return gles;
#endif
  throw ContextError("this system has no " + std::string(name_of(winsys)));
}

void (*after_load)() = nullptr;

std::mutex deferred_error_mutex;
std::exception_ptr deferred_error;

}  // namespace

std::unique_ptr<Context> make_context(Winsys winsys, Profile profile) {
  return with_notes(window_system(winsys).make_context(profile), profile);
}

std::vector<GlDevice> other_devices(Winsys winsys) { return window_system(winsys).other_devices(); }

void require_paired(Winsys winsys, cl_context sharing, cl_device_id device) {
  window_system(winsys).require_paired(sharing, device);
}

void bind_and_load(Context& context) {
  context.bind();
  const auto find = [](void* owner, const char* name) { return static_cast<Context*>(owner)->find_function(name); };
  glGetString = reinterpret_cast<PFNGLGETSTRINGPROC>(context.find_function("glGetString"));
  const auto load = current_version().es ? gladLoadGLES2UserPtr : gladLoadGLUserPtr;
  if (load(find, &context) == 0) throw ContextError("the GL functions could not be loaded");
  if (after_load != nullptr) after_load();
}

void after_each_load(void (*step)()) { after_load = step; }

void defer_error(const std::function<void()>& step) noexcept {
  try {
    step();
  } catch (const std::exception&) {
    const std::lock_guard lock(deferred_error_mutex);
    deferred_error = std::current_exception();
  }
}

void throw_deferred_error() {
  const std::lock_guard lock(deferred_error_mutex);
  if (deferred_error) std::rethrow_exception(std::exchange(deferred_error, nullptr));
}

std::string current_string(unsigned name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text != nullptr ? text : "";
}

GlVersion current_version() { return parse_gl_version(current_string(GL_VERSION)).value_or(GlVersion{}); }

bool has_extension(std::string_view name) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLint i = 0; i < count; ++i) {
    if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i))) return true;
  }
  return false;
}

}  // namespace clgl::gl
