#include "cl/library.hpp"

#include <stdexcept>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace clgl::cl {

#ifdef _WIN32

Library::Library(const std::string& path) : handle_(LoadLibraryA(path.c_str())) {
  if (handle_ == nullptr) throw std::runtime_error("cannot load " + path + ": error " + std::to_string(GetLastError()));
}

bool Library::is_loaded(const std::string& path) { return GetModuleHandleA(path.c_str()) != nullptr; }

void* Library::address_of(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

#else

Library::Library(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_NOW)) {
  if (handle_ == nullptr) throw std::runtime_error(dlerror());
}

bool Library::is_loaded(const std::string& path) { return dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr; }

void* Library::address_of(const char* name) const { return dlsym(handle_, name); }

#endif

}  // namespace clgl::cl
