#pragma once

#include <string>
#include <string_view>

namespace clgl::gl {

// libEGL or libGLX. A worker opens them as it starts, and does not link to them, so that it also runs on a machine that
// lacks one. In all else they behave as if linked: drivers see their functions, and LD_PRELOAD can replace those.
class WindowLibrary {
 public:
  // `packages` is what to install if it does not load.
  WindowLibrary(const char* file, std::string_view packages);

  // Null if it is not there, and then the library is not usable.
  template <class Pointer>
  Pointer find(const char* name) {
    return reinterpret_cast<Pointer>(address_of(name));
  }

  bool is_usable() const { return error_.empty(); }
  // Throws a ContextError with the system's own error, unless it is usable.
  void require() const;

 private:
  void* address_of(const char* name);

  const char* file_;
  std::string_view packages_;
  std::string error_;
};

}  // namespace clgl::gl
