#pragma once

#include <concepts>
#include <type_traits>
#include <vector>

#include "cl/api.hpp"

namespace clgl::cl {

// cl_APPLE_gl_sharing's property, which only Apple's headers define.
inline constexpr cl_context_properties use_cgl_sharegroup_apple = 0x10000000;

// A window system's handle, with all its bits, whether it arrives as a pointer or as a signed or unsigned integer.
// Handles are `void*` or point to structs, so any other pointer is the address of a handle and does not compile.
class NativeHandle {
 public:
  template <class T>
  requires std::is_void_v<T> || std::is_class_v<T> NativeHandle(T* handle)
      : bits_(reinterpret_cast<cl_context_properties>(handle)) {}

  // Narrower integers are refused: one that held a pointer has lost half of it already.
  template <std::integral T>
  requires(sizeof(T) == sizeof(void*)) NativeHandle(T handle) : bits_(static_cast<cl_context_properties>(handle)) {}

  NativeHandle(std::nullptr_t) : bits_(0) {}
  NativeHandle(const NativeHandle*) = delete;

  cl_context_properties bits() const { return bits_; }

 private:
  cl_context_properties bits_;
};

// A context property list, which is always terminated. Entries stay in the order in which they were added.
class Properties {
 public:
  Properties& platform(cl_platform_id id);
  Properties& glx(NativeHandle context, NativeHandle display);
  Properties& egl(NativeHandle context, NativeHandle display);
  Properties& wgl(NativeHandle context, NativeHandle device_context);
  Properties& cgl(NativeHandle share_group);
  Properties& cgl_apple(NativeHandle share_group);
  Properties& interop_user_sync(bool value);

  Properties& add(cl_context_properties name, NativeHandle value);
  Properties& append(const Properties& other);
  // Changes the value of a name that is in the list.
  Properties& replace(cl_context_properties name, NativeHandle value);
  // 0 for a name that is not in the list, which is each GL property's default.
  cl_context_properties value_of(cl_context_properties name) const;

  const std::vector<cl_context_properties>& list() const { return list_; }
  operator const cl_context_properties*() const { return list_.data(); }

 private:
  std::size_t index_of(cl_context_properties name) const;

  std::vector<cl_context_properties> list_{0};
};

}  // namespace clgl::cl
