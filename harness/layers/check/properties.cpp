#include "check/properties.hpp"

#include <fmt/format.h>

#include <vector>

#include "check/peek.hpp"

namespace clgl::checks {
namespace {

#ifdef _WIN32
constexpr bool handles_are_wide = false;  // They are indices and not pointers.
#else
constexpr bool handles_are_wide = sizeof(void*) > 4;
#endif

bool looks_truncated(std::intptr_t handle) {
  const auto wide = static_cast<std::int64_t>(handle);
  return handles_are_wide && wide >= INT32_MIN && wide <= UINT32_MAX;
}

std::vector<Property> displays_in(const reference::Properties& properties) {
  std::vector<Property> displays;
  for (cl_context_properties name : display_properties) {
    if (const auto value = properties.value_of(name)) displays.push_back({name, value});
  }
  return displays;
}

}  // namespace

std::optional<Finding> check_one_window_system(const reference::Properties& properties) {
  const auto displays = displays_in(properties);
  if (displays.size() < 2) return std::nullopt;
  return Finding{Id::several_window_systems, displays[1], "the property list names more than one window system"};
}

std::optional<Finding> check_display_given(const reference::Properties& properties) {
  const Property context{CL_GL_CONTEXT_KHR, properties.value_of(CL_GL_CONTEXT_KHR)};
  if (!context.value || !displays_in(properties).empty()) return std::nullopt;
  return Finding{Id::context_without_display, context, "CL_GL_CONTEXT_KHR is given without its display"};
}

std::optional<Finding> check_gl_properties_given(const reference::Properties& properties) {
  if (properties.value_of(CL_GL_CONTEXT_KHR) || !displays_in(properties).empty()) return std::nullopt;
  if (!properties.find(CL_GL_CONTEXT_KHR)) {
    return Finding{Id::no_gl_properties, {}, "the OpenCL context was made without GL properties, so it does not share"};
  }
  return Finding{Id::null_gl_properties, Property{CL_GL_CONTEXT_KHR, 0},
                 "CL_GL_CONTEXT_KHR and the display are both null, so the OpenCL context does not share"};
}

std::optional<Finding> check_window_system_exists(Property display, bool exists) {
  if (exists) return std::nullopt;
  return Finding{Id::window_system_absent, display,
                 fmt::format("{} names a window system that this system lacks", property_name(display.name))};
}

std::optional<Finding> check_same_display(Property context, bool is_of_this_display) {
  if (is_of_this_display) return std::nullopt;
  return Finding{Id::context_of_another_display, context,
                 "CL_GL_CONTEXT_KHR belongs to another X display or EGL display"};
}

std::optional<Finding> check_display_open(Property display, bool is_open) {
  if (is_open) return std::nullopt;
  return Finding{Id::display_closed, display, "the display was closed while OpenCL shared with it"};
}

std::optional<Finding> check_handle(Property handle, std::string_view kind,
                                    const std::function<bool(std::intptr_t)>& is_live) {
  if (handle.value && is_live(handle.value)) return std::nullopt;
  const auto finding = [&](Id id, const std::string& mistake) {
    const auto bits = static_cast<std::uintptr_t>(handle.value);
    return Finding{id, handle, fmt::format("{} ({:#x}) {}", property_name(handle.name), bits, mistake)};
  };
  if (const auto target = peek<std::intptr_t>(handle.value); target && *target && is_live(*target)) {
    return finding(Id::address_of_handle,
                   fmt::format("is the address of a pointer to the {}; pass the pointer itself", kind));
  }
  if (handle.value && looks_truncated(handle.value)) {
    return finding(Id::truncated_handle,
                   fmt::format("is not a live {}; it looks like a handle truncated to 32 bits", kind));
  }
  return finding(Id::handle_not_live, fmt::format("is not a live {}", kind));
}

}  // namespace clgl::checks
