#include "cl/program.hpp"

#include <algorithm>

#include "cl/info.hpp"

namespace clgl::cl {
namespace {

std::string build_log(cl_context context, cl_program program) {
  std::string log;
  for (auto* device : info_list<cl_device_id>(context, CL_CONTEXT_DEVICES)) {
    std::size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::vector<char> text(size + 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text.data(), nullptr);
    log += text.data();
  }
  return log;
}

}  // namespace

Program build_program(cl_context context, std::string_view source, const std::string& options) {
  const char* text = source.data();
  const std::size_t length = source.size();
  auto program = created(clCreateProgramWithSource(context, 1, &text, &length, errcode()));
  const cl_int status = clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr);
  if (hooks.checked != nullptr) hooks.checked();
  if (status != CL_SUCCESS) throw Error(clBuildProgram.name, status, build_log(context, program));
  return program;
}

Event launch(cl_command_queue queue, cl_kernel kernel, std::size_t items, WaitList after) {
  constexpr std::size_t preferred_group = 256;
  std::size_t largest_group = 0;
  check(clGetKernelWorkGroupInfo(kernel, info<cl_device_id>(queue, CL_QUEUE_DEVICE), CL_KERNEL_WORK_GROUP_SIZE,
                                 sizeof largest_group, &largest_group, nullptr));
  const std::size_t group = std::clamp<std::size_t>(largest_group, 1, preferred_group);
  const std::size_t global = (items + group - 1) / group * group;
  Event done;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &group, static_cast<cl_uint>(after.size()),
                               list_or_null(after), done.receive()));
  return done;
}

}  // namespace clgl::cl
