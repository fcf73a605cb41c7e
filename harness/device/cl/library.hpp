#pragma once

#include <string>

namespace clgl::cl {

// A shared library that stays loaded: drivers do not survive being unloaded.
class Library {
 public:
  // Throws std::runtime_error.
  explicit Library(const std::string& path);

  static bool is_loaded(const std::string& path);

  // Null if the library lacks it.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  void* handle_;
};

}  // namespace clgl::cl
