#include "reference/driver/extensions.hpp"

#include <algorithm>
#include <sstream>
#include <string_view>

#include "layer/queries.hpp"

namespace clgl::reference {
namespace {

const cl_name_version* find_extension(const Extensions& extensions, std::string_view name) {
  const auto found = std::find_if(extensions.begin(), extensions.end(), [&](auto& one) { return one.name == name; });
  return found == extensions.end() ? nullptr : &*found;
}

void add_extension(Extensions& extensions, std::string_view name, const cl_name_version* versioned = nullptr) {
  if (find_extension(extensions, name)) return;
  cl_name_version extension{versioned ? versioned->version : CL_MAKE_VERSION(1, 0, 0), {}};
  name.copy(extension.name, sizeof extension.name - 1);
  extensions.push_back(extension);
}

// Both queries are answered from this one list, so they agree even where the base's do not.
template <class Query, class Handle>
Extensions base_extensions(Query query, Handle handle, cl_uint names_query, cl_uint versions_query) {
  const auto versioned = ask_list<cl_name_version>(query, handle, versions_query);
  std::istringstream names(ask_text(query, handle, names_query));
  Extensions extensions;
  for (std::string name; names >> name;) {
    if (!name.starts_with("cl_khr_gl_")) add_extension(extensions, name, find_extension(versioned, name));
  }
  return extensions;
}

}  // namespace

Extensions device_extensions(cl_device_id device) {
  Extensions extensions =
      base_extensions(next.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION);
  add_extension(extensions, "cl_khr_gl_sharing");
  add_extension(extensions, "cl_khr_gl_event");
#ifdef __linux__
  add_extension(extensions, "cl_khr_egl_image");
  add_extension(extensions, "cl_khr_egl_event");
#endif
  if (ask<cl_bool>(next.clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT)) {
    for (const char* name : {"cl_khr_depth_images", "cl_khr_gl_depth_images", "cl_khr_gl_msaa_sharing"}) {
      add_extension(extensions, name);
    }
  }
  return extensions;
}

Extensions platform_extensions() {
  Extensions extensions = base_extensions(next.clGetPlatformInfo, reference_platform(), CL_PLATFORM_EXTENSIONS,
                                          CL_PLATFORM_EXTENSIONS_WITH_VERSION);
  const auto devices = devices_below(reference_platform());
  Extensions common = device_extensions(devices.front());
  for (cl_device_id device : devices) {
    const Extensions own = device_extensions(device);
    std::erase_if(common, [&](const cl_name_version& one) { return !find_extension(own, one.name); });
  }
  for (const cl_name_version& extension : common) add_extension(extensions, extension.name, &extension);
  return extensions;
}

std::string extension_names(const Extensions& extensions) {
  std::string names;
  for (const cl_name_version& extension : extensions) names.append(names.empty() ? "" : " ").append(extension.name);
  return names;
}

}  // namespace clgl::reference
