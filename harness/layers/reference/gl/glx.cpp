#include <CL/cl_gl.h>

#include <atomic>
#include <map>
#include <mutex>

#include "check/peek.hpp"
#include "check/properties.hpp"
#include "layer/refusal.hpp"
#include "reference/findings.hpp"
#include "reference/gl/window_system.hpp"

// Last, because their macros take common words.
#include <GL/glx.h>
#include <X11/Xlibint.h>

namespace clgl::reference {
namespace {

// Xlib cannot be asked whether a pointer is a display. But a display's first screen points back at it.
bool is_open_display(std::intptr_t handle) {
  const std::uintptr_t field = static_cast<std::uintptr_t>(handle) + offsetof(Display, screens);
  const auto screens = checks::peek<std::intptr_t>(static_cast<std::intptr_t>(field));
  const auto screen = screens ? checks::peek<Screen>(*screens) : std::nullopt;
  return screen && reinterpret_cast<std::intptr_t>(screen->display) == handle;
}

// Set until the application closes the display. Xlib cannot take a hook back, so each display has one, and one flag.
std::shared_ptr<std::atomic<bool>> open_flag(Display* display) {
  static std::mutex mutex;
  static auto& flags = *new std::map<Display*, std::shared_ptr<std::atomic<bool>>>;
  const std::scoped_lock lock(mutex);
  auto& flag = flags[display];
  if (flag) return flag;
  XESetCloseDisplay(display, XAddExtension(display)->extension, [](Display* closed, XExtCodes*) {
    const std::scoped_lock closing(mutex);
    *flags.extract(closed).mapped() = false;
    return 0;
  });
  return flag = std::make_shared<std::atomic<bool>>(true);
}

// While it lives, errors on one display are dropped. Xlib's default is to end the process.
class XErrorTrap {
 public:
  explicit XErrorTrap(Display* display) : lock_(mutex_) {
    XSync(display, False);  // Earlier errors are the application's.
    display_ = display;
    previous_ = XSetErrorHandler(
        [](Display* source, XErrorEvent* error) { return source == display_ ? 0 : previous_.load()(source, error); });
  }

  ~XErrorTrap() {
    XSync(display_, False);
    XSetErrorHandler(previous_);
  }

 private:
  static inline std::mutex mutex_;
  static inline std::atomic<Display*> display_;
  static inline std::atomic<XErrorHandler> previous_;
  std::scoped_lock<std::mutex> lock_;
};

PrivateContext::Function glx_function(const char* name) {
  return glXGetProcAddressARB(reinterpret_cast<const GLubyte*>(name));
}

// The members of a share group must agree on the screen and the reset strategy, but not on the configuration.
GLXContext create_glx_context(Display* display, GLXContext shared) {
  int screen = 0;
  int count = 0;
  glXQueryContext(display, shared, GLX_SCREEN, &screen);
  const std::unique_ptr<GLXFBConfig[], int (*)(void*)> configs(glXChooseFBConfig(display, screen, nullptr, &count),
                                                               XFree);
  if (count == 0) return nullptr;
  const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(glx_function("glXCreateContextAttribsARB"));
  for (int reset : {0, GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB}) {  // 0 ends the list early.
    for (int profile : {GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB, GLX_CONTEXT_CORE_PROFILE_BIT_ARB}) {
      // clang-format off
      const int attributes[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 2,
                                GLX_CONTEXT_PROFILE_MASK_ARB, profile, reset, GLX_LOSE_CONTEXT_ON_RESET_ARB, None};
      // clang-format on
      if (GLXContext context = create(display, configs[0], shared, True, attributes)) return context;
    }
  }
  return nullptr;
}

// Each connection has its own range of resource ids, and a context knows the id of the one that it shares with.
bool shares_across_connections(Display* display, GLXContext context) {
  int shared_id = 0;
  glXQueryContext(display, context, GLX_SHARE_CONTEXT_EXT, &shared_id);
  return shared_id != 0 && (static_cast<XID>(shared_id) & ~display->resource_mask) != display->resource_base;
}

class GlxContext : public PrivateContext {
 public:
  GlxContext(Display* display, GLXContext context) : display_(display), context_(context), open_(open_flag(display)) {}

  ~GlxContext() override {
    if (!*open_) return;
    const XErrorTrap trap(display_);
    glXMakeContextCurrent(display_, None, None, nullptr);
    glXDestroyContext(display_, context_);
  }

  Function function(const char* name) const override { return glx_function(name); }
  bool display_is_open() const override { return *open_; }
  bool caller_has_context() const override { return glXGetCurrentContext() != nullptr; }

 private:
  Display* display_;
  GLXContext context_;
  std::shared_ptr<std::atomic<bool>> open_;
};

}  // namespace

std::unique_ptr<PrivateContext> make_glx_context(const GlHandles& handles) {
  require_live_handle(CL_GLX_DISPLAY_KHR, "X display", handles.display, is_open_display);
  auto* const display = reinterpret_cast<Display*>(handles.display);
  const XErrorTrap trap(display);
  // libglvnd looks a context up before it hands it to the vendor's library, so any value can be tried.
  require_live_handle(CL_GL_CONTEXT_KHR, "GLX context", handles.context, [&](std::intptr_t handle) {
    int screen = 0;
    return glXQueryContext(display, reinterpret_cast<GLXContext>(handle), GLX_SCREEN, &screen) == Success;
  });

  GLXContext context = create_glx_context(display, reinterpret_cast<GLXContext>(handles.context));
  const bool foreign = context && shares_across_connections(display, context);
  if (context && !foreign && glXMakeContextCurrent(display, None, None, context)) {
    return std::make_unique<GlxContext>(display, context);
  }
  if (context) glXDestroyContext(display, context);
  refuse_if(checks::check_same_display({CL_GL_CONTEXT_KHR, handles.context}, !foreign),
            CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, "GLX gives no GL 3.2 context in this share group");
}

}  // namespace clgl::reference
