// The properties of a context, and what its devices can do.
#include <fmt/format.h>

#include "check/peek.hpp"
#include "check/properties.hpp"
#include "khronos/values.hpp"
#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "watch/calls.hpp"
#include "watch/cl_watch.hpp"
#include "watch/gl_watch.hpp"
#include "watch/places.hpp"
#include "watch/reporting.hpp"

namespace clgl::watch {
namespace {

using checks::Property;
using reference::Properties;

struct Verdict {
  std::optional<Finding> mistake;
  std::optional<Finding> reason_if_refused;  // Some drivers take it, and the specification is not clear.
  const checks::GlContext* named = nullptr;
};

Verdict judge_handles(Property context, Property display) {
  const bool is_egl = display.name == CL_EGL_DISPLAY_KHR;
  const bool is_current =
      context.value != 0 && is_current_by_the_window_system(reinterpret_cast<void*>(context.value), is_egl);
  const Locked state;
  const auto live_context = [&](std::intptr_t handle) -> const checks::GlContext* {
    const checks::GlContext* found = state->gl.find(reinterpret_cast<void*>(handle));
    return found && found->is_egl == is_egl ? found : nullptr;
  };
  const checks::GlContext* named = live_context(context.value);
  if (!named && (is_current || !state->gl.has_seen_a_context())) return {};
  if (!named) return {checks::check_handle(context, is_egl ? "EGL context" : "GLX context", live_context)};

  auto finding = checks::check_handle(display, is_egl ? "EGL display" : "X display", [&](std::intptr_t handle) {
    return reinterpret_cast<void*>(handle) == named->display;
  });
  const bool may_be_a_display = finding && finding->id != Id::address_of_handle && checks::peek<void*>(display.value);
  if (may_be_a_display) return {std::nullopt, checks::check_same_display(context, false), named};
  return {finding, std::nullopt, named};
}

Verdict judge_properties(const Properties& properties) {
  if (auto finding = checks::check_one_window_system(properties)) return {finding};
  if (auto finding = checks::check_display_given(properties)) return {finding};
  for (const cl_context_properties name : checks::display_properties) {
    const Property display{name, properties.value_of(name)};
    if (display.value == 0) continue;
    if (auto finding =
            checks::check_window_system_exists(display, name == CL_GLX_DISPLAY_KHR || name == CL_EGL_DISPLAY_KHR))
      return {finding};
    return judge_handles({CL_GL_CONTEXT_KHR, properties.value_of(CL_GL_CONTEXT_KHR)}, display);
  }
  return {.reason_if_refused =
              properties.find(CL_GL_CONTEXT_KHR) ? checks::check_gl_properties_given(properties) : std::nullopt};
}

// A program may try each platform until one shares, so a refusal of right properties is no finding.
void explain_refused_properties(const Properties& properties, const Verdict& verdict, cl_int code) {
  if (verdict.mistake || !properties.find(CL_GL_CONTEXT_KHR)) return;
  const bool is_about_devices = code == CL_DEVICE_NOT_FOUND || code == CL_INVALID_DEVICE_TYPE;
  if (verdict.reason_if_refused && !is_about_devices) return report(verdict.reason_if_refused);
  reference::error_code_of([&] {
    if (folder())
      folder()->note_refused_context(
          fmt::format("{} gave {}", current_call(), khronos::cl_value_name(khronos::error_code, code)));
  });
}

checks::TrackedContext describe_devices(cl_context context) {
  const auto devices = reference::ask_list<cl_device_id>(next.clGetContextInfo, context, CL_CONTEXT_DEVICES);
  checks::TrackedContext described;
  for (cl_device_id device : devices) {
    const auto text = [&](cl_device_info name) { return reference::ask_text(next.clGetDeviceInfo, device, name); };
    described.device = text(CL_DEVICE_NAME);
    described.extensions += text(CL_DEVICE_EXTENSIONS) + ' ';
    const auto is_its_vendor = [vendor = text(CL_DEVICE_VENDOR)](const std::string& glob) {
      return matches_glob(glob, vendor);
    };
    described.device_shares |=
        described.has("cl_khr_gl_sharing") || std::ranges::any_of(knowledge().sharing_vendors, is_its_vendor);
  }
  return described;
}

cl_context watch_creation(const cl_context_properties* list, cl_int* error, const auto& create) {
  const Properties properties(list);
  const Verdict verdict = judge_properties(properties);
  report(verdict.mistake);
  if (verdict.named && !current_context()) report_hazards({Feature::context_without_gl_context}, {});

  const Status status(error);
  cl_context context = create(status.where());
  if (!context || status.code() != CL_SUCCESS) {
    explain_refused_properties(properties, verdict, status.code());
    return context;
  }
  checks::TrackedContext tracked = describe_devices(context);
  tracked.named = verdict.named;
  tracked.why_it_does_not_share = checks::check_gl_properties_given(properties);
  if (tracked.why_it_does_not_share) tracked.why_it_does_not_share->place = this_place();
  ++tally().contexts;
  if (!tracked.why_it_does_not_share && tracked.device_shares) ++tally().sharing_contexts;
  if (!tracked.device_shares) ++tally().contexts_that_cannot_share;
  Locked()->contexts[context] = std::move(tracked);
  return context;
}

}  // namespace

void watch_contexts(Table& table) {
  table.clCreateContext = [](const cl_context_properties* list, cl_uint count, const cl_device_id* devices, auto notify,
                             void* data, cl_int* error) {
    return watch_creation(
        list, error, [&](cl_int* status) { return next.clCreateContext(list, count, devices, notify, data, status); });
  };
  table.clCreateContextFromType = [](const cl_context_properties* list, cl_device_type type, auto notify, void* data,
                                     cl_int* error) {
    return watch_creation(
        list, error, [&](cl_int* status) { return next.clCreateContextFromType(list, type, notify, data, status); });
  };
  table.clGetGLContextInfoKHR = [](const cl_context_properties* list, auto... rest) {
    const Properties properties(list);
    const Verdict verdict = judge_properties(properties);
    report(verdict.mistake);
    const cl_int status = next.clGetGLContextInfoKHR(list, rest...);
    if (status != CL_SUCCESS) explain_refused_properties(properties, verdict, status);
    return status;
  };
}

}  // namespace clgl::watch
