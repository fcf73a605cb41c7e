#include "gl/window_library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "gl/context.hpp"

namespace clgl::gl {

WindowLibrary::WindowLibrary(const char* file, std::string_view packages) : file_(file), packages_(packages) {
  if (dlopen(file, RTLD_LAZY | RTLD_GLOBAL) == nullptr) error_ = dlerror();
}

void* WindowLibrary::address_of(const char* name) {
  void* address = dlsym(RTLD_DEFAULT, name);
  if (address == nullptr && is_usable()) error_ = fmt::format("it has no {}", name);
  return address;
}

void WindowLibrary::require() const {
  if (!is_usable()) throw ContextError(fmt::format("{} does not load ({}): install {}", file_, error_, packages_));
}

}  // namespace clgl::gl
