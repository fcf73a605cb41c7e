#include "cl/api.hpp"

#include <stdexcept>

#include "cl/devices.hpp"
#include "cl/loader.hpp"

namespace clgl::cl {
namespace {

cl_icd_dispatch& loaded_table() {
  static cl_icd_dispatch table = [] {
    const Library loader = loader_library();
    cl_icd_dispatch exports{};
#define CLGL_ENTRY_POINT(name) exports.name = loader.find<std::remove_pointer_t<decltype(exports.name)>>(#name);
#include "cl/entry_points.inc"
#undef CLGL_ENTRY_POINT
    return hooks.table != nullptr ? hooks.table(exports) : exports;
  }();
  return table;
}

template <class Pointer>
void load_if_missing(const EntryPoint<Pointer>& function, cl_platform_id platform) {
  if (!function.is_exported())
    loaded_table().*function.member = reinterpret_cast<Pointer>(extension_function(platform, function.name));
}

}  // namespace

const cl_icd_dispatch& entry_points() { return loaded_table(); }

void* extension_function(cl_platform_id platform, const char* name) {
  // On a 1.1 platform the loader would pass the 1.2 call on to an empty slot.
  const bool per_platform =
      version_of(platform) >= ApiVersion{1, 2} && clGetExtensionFunctionAddressForPlatform.is_exported();
  return per_platform ? clGetExtensionFunctionAddressForPlatform(platform, name) : clGetExtensionFunctionAddress(name);
}

void load_extension_functions(cl_platform_id platform) {
  load_if_missing(clGetGLContextInfoKHR, platform);
  load_if_missing(clCreateEventFromGLsyncKHR, platform);
  load_if_missing(clCreateEventFromEGLSyncKHR, platform);
  load_if_missing(clCreateFromEGLImageKHR, platform);
  load_if_missing(clEnqueueAcquireEGLObjectsKHR, platform);
  load_if_missing(clEnqueueReleaseEGLObjectsKHR, platform);
}

void throw_missing_entry_point(const char* name) { throw std::runtime_error(std::string(name) + " has no address"); }

}  // namespace clgl::cl
