#pragma once

#include <array>

#include "base/names.hpp"

namespace clgl {

// `egl` is desktop GL on EGL, and `gles` is OpenGL ES on EGL.
enum class Winsys { glx, egl, gles, wgl, cgl };
constexpr std::array<std::string_view, 5> names_of(Winsys) { return {"glx", "egl", "gles", "wgl", "cgl"}; }

inline constexpr std::array every_winsys{Winsys::glx, Winsys::egl, Winsys::gles, Winsys::wgl, Winsys::cgl};

#if defined(_WIN32)
inline constexpr std::array native_winsys{Winsys::wgl};
#elif defined(__APPLE__)
inline constexpr std::array native_winsys{Winsys::cgl};
#else
inline constexpr std::array native_winsys{Winsys::glx, Winsys::egl, Winsys::gles};
#endif

}  // namespace clgl
