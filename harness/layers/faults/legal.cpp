// Drivers that are old or have several devices, and break no rule. The suite must pass on each.
#include "faults/fault.hpp"
#include "layer/properties.hpp"

namespace clgl::reference {
namespace {

// The x of OpenCL 1.x. The first device is as new as its platform, and any other is 1.1.
int platform_minor = 2;

int minor_of(cl_platform_id /*platform*/) { return platform_minor; }
int minor_of(cl_device_id device) {
  while (auto* parent = ask<cl_device_id>(next.clGetDeviceInfo, device, CL_DEVICE_PARENT_DEVICE)) device = parent;
  return device == devices_below(reference_platform()).front() ? platform_minor : 1;
}

// The numbers of the core queries rise with the version that added them.
bool is_newer_query(cl_uint name, int minor) {
  constexpr cl_uint end_of_platform_queries = 0x0910;
  constexpr cl_uint end_of_device_queries = 0x1100;
  const cl_uint last = minor == 1 ? CL_DEVICE_OPENCL_C_VERSION : CL_DEVICE_PRINTF_BUFFER_SIZE;
  return (name > CL_PLATFORM_EXTENSIONS && name < end_of_platform_queries) ||
         (name > last && name < end_of_device_queries);
}

void describe_as_old(Table& table) {
  change_descriptions(table, [](cl_uint name, const Reply& reply, auto, auto handle) -> std::optional<cl_int> {
    const int minor = minor_of(handle);
    const std::string version = "1." + std::to_string(minor) + " clgl";
    if (name == CL_PLATFORM_VERSION || name == CL_DEVICE_VERSION) return reply.with_text("OpenCL " + version);
    if (name == CL_DEVICE_OPENCL_C_VERSION) return reply.with_text("OpenCL C " + version);
    if (is_newer_query(name, minor)) return CL_INVALID_VALUE;
    return {};
  });
}

// An old driver's table ends early, and the loader jumps to address 0.
template <class Result, class... Arguments>
void leave_empty(Result(CL_API_CALL*& entry)(Arguments...)) {
  entry = [](Arguments...) -> Result { crash(); };
}

void leave_all_empty(auto&... entries) { (leave_empty(entries), ...); }

void stop_at_1_2(Table& table) {
  describe_as_old(table);
  leave_all_empty(
      table.clCreateCommandQueueWithProperties, table.clCreatePipe, table.clGetPipeInfo, table.clSVMAlloc,
      table.clSVMFree, table.clEnqueueSVMFree, table.clEnqueueSVMMemcpy, table.clEnqueueSVMMemFill,
      table.clEnqueueSVMMap, table.clEnqueueSVMUnmap, table.clCreateSamplerWithProperties,
      table.clSetKernelArgSVMPointer, table.clSetKernelExecInfo, table.clCloneKernel, table.clCreateProgramWithIL,
      table.clEnqueueSVMMigrateMem, table.clGetDeviceAndHostTimer, table.clGetHostTimer, table.clGetKernelSubGroupInfo,
      table.clSetDefaultDeviceCommandQueue, table.clSetProgramReleaseCallback, table.clSetProgramSpecializationConstant,
      table.clCreateBufferWithProperties, table.clCreateImageWithProperties, table.clSetContextDestructorCallback);
}

template <auto entry>
void refuse_on_1_1_device(Table& table) {
  table.*entry = [](cl_command_queue queue, auto... rest) {
    const bool too_old = is_reference(queue) && minor_of(device_of(queue)) == 1;
    return too_old ? CL_INVALID_OPERATION : (next.*entry)(queue, rest...);
  };
}

void mixed_versions(Table& table) {
  stop_at_1_2(table);
  refuse_on_1_1_device<&Table::clEnqueueFillBuffer>(table);
  refuse_on_1_1_device<&Table::clEnqueueFillImage>(table);
  refuse_on_1_1_device<&Table::clEnqueueMigrateMemObjects>(table);
  refuse_on_1_1_device<&Table::clEnqueueMarkerWithWaitList>(table);
  refuse_on_1_1_device<&Table::clEnqueueBarrierWithWaitList>(table);
}

void opencl_1_1(Table& table) {
  platform_minor = 1;
  stop_at_1_2(table);
  leave_all_empty(table.clCreateSubDevices, table.clRetainDevice, table.clReleaseDevice, table.clCreateImage,
                  table.clCreateProgramWithBuiltInKernels, table.clCompileProgram, table.clLinkProgram,
                  table.clUnloadPlatformCompiler, table.clGetKernelArgInfo, table.clEnqueueFillBuffer,
                  table.clEnqueueFillImage, table.clEnqueueMigrateMemObjects, table.clEnqueueMarkerWithWaitList,
                  table.clEnqueueBarrierWithWaitList, table.clGetExtensionFunctionAddressForPlatform,
                  table.clCreateFromGLTexture);
  static const auto newer_lookup = table.clGetExtensionFunctionAddress;
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return name && name == std::string_view("clCreateFromGLTexture") ? nullptr : newer_lookup(name);
  };
  change_context_creation(table, [](const cl_context_properties* list, cl_int* error, auto create) {
    return Properties(list).find(CL_CONTEXT_INTEROP_USER_SYNC) ? failure(CL_INVALID_PROPERTY, error) : create(list);
  });
}

void type_gives_last_device(Table& table) {
  table.clCreateContextFromType = [](const cl_context_properties* list, cl_device_type type, auto... rest) {
    const auto devices = devices_below(reference_platform(), type);
    if (devices.size() < 2) return next.clCreateContextFromType(list, type, rest...);
    return next.clCreateContext(list, 1, &devices.back(), rest...);
  };
}

void type_cannot_share(Table& table) {
  table.clCreateContextFromType = [](const cl_context_properties* list, cl_device_type type, auto notify, void* data,
                                     cl_int* error) -> cl_context {
    if (asks_for_gl(list) && devices_below(reference_platform(), type).size() > 1)
      return failure(CL_INVALID_OPERATION, error);
    return next.clCreateContextFromType(list, type, notify, data, error);
  };
}

void context_info_lists_current_device_only(Table& table) {
  table.clGetGLContextInfoKHR = [](const cl_context_properties* list, cl_uint name, auto... rest) {
    const bool all = name == CL_DEVICES_FOR_GL_CONTEXT_KHR;
    return next.clGetGLContextInfoKHR(list, all ? CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR : name, rest...);
  };
}

}  // namespace

Faults legal_drivers() {
  return {
      {"legal-mixed-versions", mixed_versions},
      {"legal-opencl-1.1", opencl_1_1},
      {"legal-type-gives-last-device", type_gives_last_device},
      {"legal-type-cannot-share", type_cannot_share},
      {"legal-lists-one-device", context_info_lists_current_device_only},
  };
}

}  // namespace clgl::reference
