// Checks of a context's GL properties. They call no window system: the caller says what it has seen.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "check/finding.hpp"

namespace clgl::checks {

inline constexpr cl_context_properties display_properties[] = {CL_GLX_DISPLAY_KHR, CL_EGL_DISPLAY_KHR, CL_WGL_HDC_KHR,
                                                               CL_CGL_SHAREGROUP_KHR};

std::optional<Finding> check_one_window_system(const reference::Properties& properties);
std::optional<Finding> check_display_given(const reference::Properties& properties);
// Finds what is a mistake only once the context is asked to share.
std::optional<Finding> check_gl_properties_given(const reference::Properties& properties);
std::optional<Finding> check_window_system_exists(Property display, bool exists);
std::optional<Finding> check_same_display(Property context, bool is_of_this_display);
std::optional<Finding> check_display_open(Property display, bool is_open);

// Says what a handle that is not live seems to be. `kind` is what it should be, and `is_live` must bear any value.
std::optional<Finding> check_handle(Property handle, std::string_view kind,
                                    const std::function<bool(std::intptr_t)>& is_live);

}  // namespace clgl::checks
