// Kernels' arguments. A driver need describe their parameters only with -cl-kernel-arg-info, so the layer adds that
// option to each build from source, and hides it from the program.
#include <algorithm>
#include <cstring>

#include "check/arguments.hpp"
#include "layer/queries.hpp"
#include "watch/cl_watch.hpp"
#include "watch/reporting.hpp"

namespace clgl::watch {
namespace {

using checks::Parameter;
using reference::ask;
using reference::ask_text;

constexpr std::string_view describing_option = "-cl-kernel-arg-info";

// Under the state's lock. A handle's entry lasts until a new object has its address.
struct Programs {
  std::set<cl_program> from_source;
  std::set<cl_program> given_the_option;
  std::map<cl_kernel, std::map<cl_uint, std::optional<Parameter>>> parameters;
};
Programs& programs(const Locked& /*proof*/) {
  static Programs& all = *new Programs;
  return all;
}

bool can_describe_parameters(cl_context context) {
  const auto devices = reference::ask_list<cl_device_id>(next.clGetContextInfo, context, CL_CONTEXT_DEVICES);
  return std::ranges::none_of(devices, [](cl_device_id device) {
    const std::string version = ask_text(next.clGetDeviceInfo, device, CL_DEVICE_VERSION);
    return version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1");
  });
}

cl_program record_program(cl_program program, bool wants_the_option) {
  const Locked state;
  programs(state).given_the_option.erase(program);
  programs(state).from_source.erase(program);
  if (program && wants_the_option) programs(state).from_source.insert(program);
  return program;
}

bool may_share(cl_context context) {
  const Locked state;
  const auto found = state->contexts.find(context);
  return found != state->contexts.end() &&
         (!found->second.why_it_does_not_share || found->second.has("cl_khr_egl_image"));
}

template <auto entry>
constexpr auto build_describing =
    [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options, auto... rest) {
      const std::string own = options ? options : "";
      bool adds = own.find(describing_option) == std::string::npos;
      {
        const Locked state;
        adds = adds && programs(state).from_source.contains(program);
        programs(state).given_the_option.erase(program);
        if (adds) programs(state).given_the_option.insert(program);
      }
      const std::string all = std::string(describing_option) + (own.empty() ? "" : " ") + own;
      return (next.*entry)(program, count, devices, adds ? all.c_str() : options, rest...);
    };

cl_int CL_API_CALL get_build_info(cl_program program, cl_device_id device, cl_program_build_info name, size_t capacity,
                                  void* value, size_t* size) {
  const auto query = [device](cl_program asked, cl_uint what, auto... rest) {
    return next.clGetProgramBuildInfo(asked, device, what, rest...);
  };
  const bool hides = name == CL_PROGRAM_BUILD_OPTIONS && programs(Locked()).given_the_option.contains(program);
  std::string options = hides ? ask_text(query, program, name) : "";
  const std::size_t at = options.find(describing_option);
  if (at == std::string::npos) return query(program, name, capacity, value, size);
  return reference::Reply{capacity, value, size}.with_text(options.erase(at, describing_option.size() + 1));
}

std::optional<Parameter> ask_for_parameter(cl_kernel kernel, cl_uint index) {
  if (!next.clGetKernelArgInfo ||
      !can_describe_parameters(ask<cl_context>(next.clGetKernelInfo, kernel, CL_KERNEL_CONTEXT)))
    return std::nullopt;
  const auto query = [index](cl_kernel asked, cl_uint name, auto... rest) {
    return next.clGetKernelArgInfo(asked, index, name, rest...);
  };
  Parameter parameter{ask_text(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME),
                      index,
                      ask_text(query, kernel, CL_KERNEL_ARG_NAME),
                      ask_text(query, kernel, CL_KERNEL_ARG_TYPE_NAME),
                      ask<cl_kernel_arg_address_qualifier>(query, kernel, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
                      ask<cl_kernel_arg_access_qualifier>(query, kernel, CL_KERNEL_ARG_ACCESS_QUALIFIER),
                      ask<cl_kernel_arg_type_qualifier>(query, kernel, CL_KERNEL_ARG_TYPE_QUALIFIER)};
  return parameter.type.empty() || parameter.access == 0 ? std::nullopt : std::optional(std::move(parameter));
}

std::optional<Parameter> parameter_of(cl_kernel kernel, cl_uint index) {
  {
    const Locked state;
    const auto& known = programs(state).parameters[kernel];
    if (const auto found = known.find(index); found != known.end()) return found->second;
  }
  auto parameter = ask_for_parameter(kernel, index);
  programs(Locked()).parameters[kernel][index] = parameter;
  return parameter;
}

std::optional<Finding> judge_argument(cl_kernel kernel, cl_uint index, cl_mem memory,
                                      std::span<const std::byte> value) {
  const auto object = Locked()->tracker.object_behind(memory);
  const auto name = object || tally().sharing_contexts == 0 ? std::nullopt : checks::possible_gl_name(value);
  const auto parameter = kernel && (object || name) ? parameter_of(kernel, index) : std::nullopt;
  if (!parameter) return std::nullopt;
  if (name) return checks::check_not_a_gl_name(*parameter, *name);
  return checks::check_argument(*parameter, *object, reference::type_of(memory));
}

cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  cl_mem memory = nullptr;
  if (value && size == sizeof memory) std::memcpy(&memory, value, size);
  report(judge_argument(kernel, index, memory, {static_cast<const std::byte*>(value), value ? size : 0}));
  const cl_int status = next.clSetKernelArg(kernel, index, size, value);
  if (status == CL_SUCCESS) Locked()->tracker.record_argument(kernel, index, memory);
  return status;
}

cl_kernel record_kernel(cl_kernel kernel) {
  const Locked state;
  state->tracker.record_release(kernel);  // of the one that had this address
  programs(state).parameters.erase(kernel);
  return kernel;
}

}  // namespace

void watch_kernels(Table& table) {
  table.clCreateProgramWithSource = [](cl_context context, auto... rest) {
    cl_program program = next.clCreateProgramWithSource(context, rest...);
    return record_program(program, program && may_share(context) && can_describe_parameters(context));
  };
  table.clCreateProgramWithBinary = [](auto... arguments) {
    return record_program(next.clCreateProgramWithBinary(arguments...), false);
  };
  table.clCreateProgramWithIL = [](auto... arguments) {
    return record_program(next.clCreateProgramWithIL(arguments...), false);
  };
  table.clLinkProgram = [](auto... arguments) { return record_program(next.clLinkProgram(arguments...), false); };
  table.clBuildProgram = build_describing<&Table::clBuildProgram>;
  table.clCompileProgram = build_describing<&Table::clCompileProgram>;
  table.clGetProgramBuildInfo = get_build_info;
  table.clCreateKernel = [](auto... arguments) { return record_kernel(next.clCreateKernel(arguments...)); };
  table.clCloneKernel = [](cl_kernel source, cl_int* error) {
    cl_kernel clone = record_kernel(next.clCloneKernel(source, error));
    if (clone) Locked()->tracker.record_clone(clone, source);
    return clone;
  };
  table.clCreateKernelsInProgram = [](cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    cl_uint made = 0;
    const cl_int status = next.clCreateKernelsInProgram(program, room, kernels, &made);
    if (status != CL_SUCCESS) return status;
    for (cl_kernel kernel : std::span(kernels, kernels ? made : 0)) record_kernel(kernel);
    if (count) *count = made;
    return status;
  };
  table.clSetKernelArg = set_argument;
  table.clSetKernelArgSVMPointer = [](cl_kernel kernel, cl_uint index, const void* pointer) {
    Locked()->tracker.record_argument(kernel, index, nullptr);
    return next.clSetKernelArgSVMPointer(kernel, index, pointer);
  };
}

}  // namespace clgl::watch
