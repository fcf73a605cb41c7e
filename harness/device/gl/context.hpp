#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "catalogue/device.hpp"
#include "cl/properties.hpp"

namespace clgl::gl {

// A context could not be made or bound. To the probe that means no GL. After the probe it is a failure.
class ContextError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Profile { core, compatibility };

// A GL context with nothing to draw on but its own framebuffers. Make and destroy contexts on the main thread.
// Any thread can bind one.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  virtual ~Context() = default;

  virtual void bind() = 0;
  // Leaves the calling thread with no context.
  virtual void unbind() = 0;
  virtual bool is_current() const = 0;

  // What names this context to OpenCL, without the platform.
  virtual cl::Properties sharing_properties() const = 0;
  // Another member of this context's share group.
  virtual std::unique_ptr<Context> make_shared() const = 0;

  // A valid display that this context does not belong to, where the window system has one.
  virtual std::optional<cl::NativeHandle> other_display() const { return std::nullopt; }

  using Function = void (*)();
  virtual Function find_function(const char* name) const = 0;
};

// A context in a new share group, of the newest version on offer: at least GL 3.3 or GLES 3.0. It is not bound.
std::unique_ptr<Context> make_context(Winsys winsys, Profile profile = Profile::core);

// Binds the context, and points GLAD's functions at its window system.
void bind_and_load(Context& context);

// For whoever wants to stand between GLAD and the driver.
void after_each_load(void (*step)());

// Of the current context.
GlVersion current_version();
std::string current_string(unsigned name);
bool has_extension(std::string_view name);

// Those besides the default one.
std::vector<GlDevice> other_devices(Winsys winsys);

// Throws a cl::Error if the device, though it took the properties, cannot work with the current context.
void require_paired(Winsys winsys, cl_context sharing, cl_device_id device);

// For destructors, where an exception would end the process and look like a driver's crash. What `step` throws is kept
// for throw_deferred_error().
void defer_error(const std::function<void()>& step) noexcept;
void throw_deferred_error();

// Binds a context for a scope. Afterwards `previous` is bound, or else none.
class Bound {
 public:
  explicit Bound(Context& context, Context* previous = nullptr) : context_(context), previous_(previous) {
    context.bind();
  }
  Bound(const Bound&) = delete;
  Bound& operator=(const Bound&) = delete;
  ~Bound() {
    defer_error([this] { previous_ != nullptr ? previous_->bind() : context_.unbind(); });
  }

 private:
  Context& context_;
  Context* previous_;
};

}  // namespace clgl::gl
