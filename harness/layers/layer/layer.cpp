#include "layer/layer.hpp"

#include <map>
#include <string_view>

#include "layer/queries.hpp"

namespace clgl::reference {

void* sharing_entry_point(const char* name) {
#define CLGL_ENTRY(function) \
  { #function, reinterpret_cast < void*>(self.function) }
  static const auto& entries = *new std::map<std::string_view, void*>{CLGL_ENTRY(clGetGLContextInfoKHR),
                                                                      CLGL_ENTRY(clCreateFromGLBuffer),
                                                                      CLGL_ENTRY(clCreateFromGLTexture),
                                                                      CLGL_ENTRY(clCreateFromGLTexture2D),
                                                                      CLGL_ENTRY(clCreateFromGLTexture3D),
                                                                      CLGL_ENTRY(clCreateFromGLRenderbuffer),
                                                                      CLGL_ENTRY(clGetGLObjectInfo),
                                                                      CLGL_ENTRY(clGetGLTextureInfo),
                                                                      CLGL_ENTRY(clEnqueueAcquireGLObjects),
                                                                      CLGL_ENTRY(clEnqueueReleaseGLObjects),
                                                                      CLGL_ENTRY(clCreateEventFromGLsyncKHR),
                                                                      CLGL_ENTRY(clCreateFromEGLImageKHR),
                                                                      CLGL_ENTRY(clEnqueueAcquireEGLObjectsKHR),
                                                                      CLGL_ENTRY(clEnqueueReleaseEGLObjectsKHR),
                                                                      CLGL_ENTRY(clCreateEventFromEGLSyncKHR)};
#undef CLGL_ENTRY
  const auto entry = entries.find(name ? name : "");
  return entry == entries.end() ? nullptr : entry->second;
}

bool is_reference(cl_platform_id platform) {
  return reference_platform() && (!platform || platform == reference_platform());
}

bool is_reference(cl_device_id device) {
  return device && is_reference(ask<cl_platform_id>(next.clGetDeviceInfo, device, CL_DEVICE_PLATFORM));
}

bool is_reference(cl_context context) {
  if (!context) return false;
  const auto devices = ask_list<cl_device_id>(next.clGetContextInfo, context, CL_CONTEXT_DEVICES);
  return !devices.empty() && is_reference(devices.front());
}

bool is_reference(cl_command_queue queue) { return queue && is_reference(device_of(queue)); }
bool is_reference(cl_mem memory) { return memory && is_reference(context_of(memory)); }

void install_lookups(Table& table) {
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    void* const own = is_reference(platform) ? sharing_entry_point(name) : nullptr;
    return own ? own : next.clGetExtensionFunctionAddressForPlatform(platform, name);
  };
  table.clGetExtensionFunctionAddress = [](const char* name) {
    void* const own = sharing_entry_point(name);
    return own ? own : next.clGetExtensionFunctionAddress(name);
  };
}

}  // namespace clgl::reference
