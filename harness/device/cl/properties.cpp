#include "cl/properties.hpp"

namespace clgl::cl {

Properties& Properties::platform(cl_platform_id id) { return add(CL_CONTEXT_PLATFORM, id); }

Properties& Properties::glx(NativeHandle context, NativeHandle display) {
  return add(CL_GL_CONTEXT_KHR, context).add(CL_GLX_DISPLAY_KHR, display);
}

Properties& Properties::egl(NativeHandle context, NativeHandle display) {
  return add(CL_GL_CONTEXT_KHR, context).add(CL_EGL_DISPLAY_KHR, display);
}

Properties& Properties::wgl(NativeHandle context, NativeHandle device_context) {
  return add(CL_GL_CONTEXT_KHR, context).add(CL_WGL_HDC_KHR, device_context);
}

Properties& Properties::cgl(NativeHandle share_group) { return add(CL_CGL_SHAREGROUP_KHR, share_group); }

Properties& Properties::cgl_apple(NativeHandle share_group) { return add(use_cgl_sharegroup_apple, share_group); }

Properties& Properties::interop_user_sync(bool value) {
  return add(CL_CONTEXT_INTEROP_USER_SYNC, cl_context_properties{value ? CL_TRUE : CL_FALSE});
}

Properties& Properties::add(cl_context_properties name, NativeHandle value) {
  list_.insert(list_.end() - 1, {name, value.bits()});
  return *this;
}

Properties& Properties::append(const Properties& other) {
  const auto entries = other.list_;  // `other` may be this list
  list_.insert(list_.end() - 1, entries.begin(), entries.end() - 1);
  return *this;
}

Properties& Properties::replace(cl_context_properties name, NativeHandle value) {
  list_.at(index_of(name) + 1) = value.bits();
  return *this;
}

cl_context_properties Properties::value_of(cl_context_properties name) const {
  const auto index = index_of(name);
  return list_[index] == 0 ? 0 : list_[index + 1];
}

// The terminator's index for a name that is not there.
std::size_t Properties::index_of(cl_context_properties name) const {
  std::size_t index = 0;
  while (list_[index] != 0 && list_[index] != name) index += 2;
  return index;
}

}  // namespace clgl::cl
