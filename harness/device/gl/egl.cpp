#include <fmt/ranges.h>

#include <span>

#include "gl/egl_api.hpp"
#include "gl/egl_drivers.hpp"
#include "gl/window_system.hpp"

namespace clgl::gl {
namespace {

constexpr const char* egl_device_variable = "CLGL_EGL_DEVICE";

[[noreturn]] void throw_egl_error(std::string_view what) {
  throw ContextError(fmt::format("{} (EGL error {:#x})", what, eglGetError()));
}

std::vector<EGLDeviceEXT> egl_devices() {
  if (!egl_library.is_usable()) return {};
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE) return {};
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  return devices;
}

EGLDisplay try_display(EGLenum platform, void* native_display = nullptr) {
  EGLDisplay display = eglGetPlatformDisplay(platform, native_display, nullptr);
  return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE ? display : EGL_NO_DISPLAY;
}

// The desktop's display where there is one, since that is what applications use.
EGLDisplay open_display() {
  egl_library.require();
  EGLDisplay display = EGL_NO_DISPLAY;
  if (const auto index = environment_variable(egl_device_variable)) {
    display = try_display(EGL_PLATFORM_DEVICE_EXT, egl_devices().at(std::stoul(*index)));
  } else {
    if (environment_variable("WAYLAND_DISPLAY")) display = try_display(EGL_PLATFORM_WAYLAND_KHR);
    if (display == EGL_NO_DISPLAY && environment_variable("DISPLAY")) display = try_display(EGL_PLATFORM_X11_KHR);
    if (display == EGL_NO_DISPLAY) display = try_display(EGL_PLATFORM_SURFACELESS_MESA);
    if (display == EGL_NO_DISPLAY && !egl_devices().empty())
      display = try_display(EGL_PLATFORM_DEVICE_EXT, egl_devices().front());
  }
  if (display != EGL_NO_DISPLAY) return display;
  if (const auto errors = egl_driver_errors(); !errors.empty())
    throw ContextError(fmt::format("no EGL display could be opened: {}", fmt::join(errors, "; ")));
  throw_egl_error("no EGL display could be opened: is a GL driver installed?");
}

EGLDisplay egl_display() {
  static EGLDisplay display = open_display();
  return display;
}

EGLContext create_egl_context(EGLenum api, Profile profile, EGLContext share) {
  EGLDisplay display = egl_display();  // first, since it checks that there is an EGL to call
  const bool es = api == EGL_OPENGL_ES_API;
  const EGLint wanted[] = {EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_SURFACE_TYPE, 0,
                           EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  if (eglChooseConfig(display, wanted, &config, 1, &configs) == EGL_FALSE || configs == 0 ||
      eglBindAPI(api) == EGL_FALSE) {
    throw_egl_error(es ? "the EGL display has no OpenGL ES 3" : "the EGL display has no desktop OpenGL");
  }
  for (const auto version : es ? std::span<const ApiVersion>(es_versions) : desktop_versions) {
    std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, version.major, EGL_CONTEXT_MINOR_VERSION, version.minor};
    if (!es && profile == Profile::compatibility) {
      attributes.insert(attributes.end(),
                        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT});
    }
    attributes.push_back(EGL_NONE);
    if (EGLContext context = eglCreateContext(display, config, share, attributes.data())) return context;
  }
  throw_egl_error(es ? "EGL gives no OpenGL ES 3.0 context" : "EGL gives no OpenGL 3.3 context");
}

class EglContext final : public Context {
 public:
  EglContext(EGLenum api, Profile profile, EGLContext share)
      : api_(api), profile_(profile), context_(create_egl_context(api, profile, share)) {}
  ~EglContext() override {
    if (is_current()) defer_error([this] { make_current(EGL_NO_CONTEXT); });  // or it would live on
    eglDestroyContext(egl_display(), context_);
  }

  void bind() override { make_current(context_); }
  void unbind() override { make_current(EGL_NO_CONTEXT); }
  bool is_current() const override { return eglGetCurrentContext() == context_; }
  cl::Properties sharing_properties() const override { return cl::Properties().egl(context_, egl_display()); }
  std::unique_ptr<Context> make_shared() const override {
    return std::make_unique<EglContext>(api_, profile_, context_);
  }
  Function find_function(const char* name) const override { return eglGetProcAddress(name); }

  std::optional<cl::NativeHandle> other_display() const override {
    for (EGLDeviceEXT device : egl_devices()) {
      EGLDisplay display = try_display(EGL_PLATFORM_DEVICE_EXT, device);
      if (display != EGL_NO_DISPLAY && display != egl_display()) return display;
    }
    return std::nullopt;
  }

 private:
  void make_current(EGLContext context) const {
    eglBindAPI(api_);  // each thread has its own
    if (eglMakeCurrent(egl_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
      throw_egl_error("eglMakeCurrent failed");
  }

  EGLenum api_;
  Profile profile_;
  EGLContext context_;
};

template <EGLenum api>
std::unique_ptr<Context> make_egl_context(Profile profile) {
  return std::make_unique<EglContext>(api, profile, EGL_NO_CONTEXT);
}

std::vector<GlDevice> each_egl_device() {
  std::vector<GlDevice> devices(egl_devices().size());
  for (std::size_t i = 0; i < devices.size(); ++i)
    devices[i] = {fmt::format("egl-device-{}", i), {{egl_device_variable, std::to_string(i)}}};
  return devices;
}

}  // namespace

const WindowSystem egl{make_egl_context<EGL_OPENGL_API>, each_egl_device};
const WindowSystem gles{make_egl_context<EGL_OPENGL_ES_API>, each_egl_device};

}  // namespace clgl::gl
