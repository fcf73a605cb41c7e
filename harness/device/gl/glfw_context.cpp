#include "gl/glfw_context.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <thread>

#include "gl/window_system.hpp"

namespace clgl::gl {
namespace {

[[noreturn]] void throw_glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  throw ContextError(description != nullptr ? description : "GLFW failed and gave no reason");
}

// An X server turns clients away while it resets, which a worker without a runner to hold the display can meet.
void start_glfw() {
  static int retries = 3;
  while (glfwInit() == GLFW_FALSE) {
    if (retries == 0) throw_glfw_error();
    --retries;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

GLFWwindow* make_hidden_window(Profile profile, GLFWwindow* share) {
#if defined(GLFW_PLATFORM_X11) && !defined(_WIN32) && !defined(__APPLE__)
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);  // from 3.4 on GLFW would prefer Wayland, which has no GLX
#endif
  start_glfw();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_OPENGL_PROFILE, profile == Profile::core ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_COMPAT_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, os_name() == "macos" ? GLFW_TRUE : GLFW_FALSE);
  for (const auto version : desktop_versions) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor);
    if (auto* window = glfwCreateWindow(16, 16, "clgl", nullptr, share)) return window;
  }
  throw_glfw_error();
}

class GlfwContext final : public Context {
 public:
  GlfwContext(Profile profile, CurrentProperties current_properties, GLFWwindow* share)
      : profile_(profile), current_properties_(current_properties), window_(make_hidden_window(profile, share)) {
    auto* previous = glfwGetCurrentContext();
    glfwMakeContextCurrent(window_);
    properties_ = current_properties();
    glfwMakeContextCurrent(previous);
  }
  ~GlfwContext() override { glfwDestroyWindow(window_); }

  void bind() override {
    glfwMakeContextCurrent(window_);
    if (glfwGetCurrentContext() != window_) throw_glfw_error();
  }
  void unbind() override { glfwMakeContextCurrent(nullptr); }
  // Asks the window system: GLFW would not notice a driver that changed the context behind its back.
  bool is_current() const override {
    return glfwGetCurrentContext() == window_ && current_properties_().list() == properties_.list();
  }
  cl::Properties sharing_properties() const override { return properties_; }
  std::unique_ptr<Context> make_shared() const override {
    return std::make_unique<GlfwContext>(profile_, current_properties_, window_);
  }
  Function find_function(const char* name) const override { return glfwGetProcAddress(name); }

 private:
  Profile profile_;
  CurrentProperties current_properties_;
  GLFWwindow* window_;
  cl::Properties properties_;
};

}  // namespace

std::unique_ptr<Context> make_glfw_context(Profile profile, CurrentProperties current_properties) {
  return std::make_unique<GlfwContext>(profile, current_properties, nullptr);
}

}  // namespace clgl::gl
