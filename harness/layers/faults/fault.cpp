#include "faults/fault.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include "layer/properties.hpp"

namespace clgl::reference {

Faults all_faults() {
  Faults all;
  for (auto family : {property_faults, version_faults, fill_faults, handle_faults, threading_faults, buffer_faults,
                      texture_faults, depth_and_multisample_faults, renderbuffer_faults, acquire_faults, sync_faults,
                      info_faults, history_faults, egl_faults, legal_drivers}) {
    for (const Fault& fault : family()) all.push_back(fault);
  }
#ifdef __linux__
  for (const Fault& fault : external_faults()) all.push_back(fault);
#endif
  return all;
}

cl_platform_id reference_platform() {
  static const auto first = [] {
    const char* real_name = std::getenv("CLGL_FAULT_PLATFORM");
    std::array<cl_platform_id, 16> platforms{};
    next.clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
    const auto* const found = std::ranges::find_if(platforms, [&](cl_platform_id platform) {
      return platform &&
             ask_text(next.clGetPlatformInfo, platform, CL_PLATFORM_NAME) == (real_name ? real_name : "clgl reference");
    });
    return found != platforms.end() ? *found : nullptr;
  }();
  return first;
}

void crash() {
  static volatile int* volatile nowhere = nullptr;
  *nowhere = 0;
  std::abort();
}

void hang() {
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

bool asks_for_gl(const cl_context_properties* list) { return Properties(list).value_of(CL_GL_CONTEXT_KHR) != 0; }

bool shares_with_gl(cl_context context) {
  const auto list = ask_list<cl_context_properties>(next.clGetContextInfo, context, CL_CONTEXT_PROPERTIES);
  return !list.empty() && asks_for_gl(list.data());
}

cl_gl_object_type gl_type_of(cl_mem memory) {
  cl_gl_object_type type = 0;
  if (is_reference(memory)) next.clGetGLObjectInfo(memory, &type, nullptr);
  return type;
}

}  // namespace clgl::reference
