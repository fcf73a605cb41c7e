// Tells the tracker of views, kernel arguments and references, and puts each command before the checks.
#include <cstring>
#include <tuple>

#include "check/commands.hpp"
#include "layer/commands.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"
#include "reference/findings.hpp"

namespace clgl::reference {
namespace {

cl_mem noted_as_view(cl_mem memory, cl_mem parent) {
  if (memory) tracker().record_view(memory, parent);
  return memory;
}

cl_int CL_API_CALL set_kernel_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  const cl_int status = next.clSetKernelArg(kernel, index, size, value);
  if (status != CL_SUCCESS) return status;
  cl_mem memory = nullptr;
  if (value && size == sizeof memory) std::memcpy(&memory, value, size);
  tracker().record_argument(kernel, index, memory);
  return status;
}

template <auto entry>
void watch_retain(Table& table) {
  static const auto unwatched = table.*entry;
  table.*entry = [](auto handle) {
    tracker().record_retain(handle);
    return unwatched(handle);
  };
}

template <auto entry>
void watch_release(Table& table) {
  static const auto unwatched = table.*entry;
  table.*entry = [](auto handle) {
    tracker().record_release(handle);
    return unwatched(handle);
  };
}

// The specification has no error for an object that is not acquired, so the command goes ahead on what it last held.
void look_at(const char* /*call*/, const auto& /*other_argument*/) {}
void look_at(const char* call, cl_mem memory) { report(checks::check_use(call, {tracker().object_behind(memory)})); }
void look_at(const char* call, cl_kernel kernel) {
  report(checks::check_use(call, tracker().shared_arguments(kernel)));
}

template <auto entry, class Result, class... Arguments>
void watch_command(Table& table, const char* name, Result(CL_API_CALL* command)(Arguments...)) {
  static const auto unwatched = command;
  static const char* const call = name;
  table.*entry = [](Arguments... arguments) -> Result {
    if (const auto finding = checks::check_wait_list(tracker(), call, wait_list_in(arguments...))) {
      report(*finding);
      if constexpr (std::is_pointer_v<Result>) {
        return failure(CL_INVALID_EVENT, std::get<cl_int*>(std::tuple(arguments...)));
      } else {
        return CL_INVALID_EVENT;
      }
    }
    (look_at(call, arguments), ...);
    return unwatched(arguments...);
  };
}

}  // namespace

void install_misuse_checks(Table& table) {
  table.clSetKernelArg = set_kernel_argument;
  table.clCreateSubBuffer = [](cl_mem parent, auto... rest) {
    return noted_as_view(next.clCreateSubBuffer(parent, rest...), parent);
  };
  static const auto unnoted_image = table.clCreateImage;
  table.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* description, auto... rest) {
    return noted_as_view(unnoted_image(context, flags, format, description, rest...),
                         description ? description->buffer : nullptr);
  };
  watch_retain<&Table::clRetainMemObject>(table);
  watch_retain<&Table::clRetainEvent>(table);
  watch_release<&Table::clReleaseMemObject>(table);
  watch_release<&Table::clReleaseEvent>(table);
  watch_release<&Table::clReleaseKernel>(table);
#define CLGL_WATCH(command) \
  watch_command<&Table::clEnqueue##command>(table, "clEnqueue" #command, table.clEnqueue##command)
  CLGL_WATCH(ReadBuffer);
  CLGL_WATCH(ReadBufferRect);
  CLGL_WATCH(WriteBuffer);
  CLGL_WATCH(WriteBufferRect);
  CLGL_WATCH(CopyBuffer);
  CLGL_WATCH(CopyBufferRect);
  CLGL_WATCH(FillBuffer);
  CLGL_WATCH(ReadImage);
  CLGL_WATCH(WriteImage);
  CLGL_WATCH(CopyImage);
  CLGL_WATCH(FillImage);
  CLGL_WATCH(CopyImageToBuffer);
  CLGL_WATCH(CopyBufferToImage);
  CLGL_WATCH(MapBuffer);
  CLGL_WATCH(MapImage);
  CLGL_WATCH(UnmapMemObject);
  CLGL_WATCH(MigrateMemObjects);
  CLGL_WATCH(NDRangeKernel);
  CLGL_WATCH(Task);
  CLGL_WATCH(NativeKernel);
  CLGL_WATCH(WaitForEvents);
  CLGL_WATCH(MarkerWithWaitList);
  CLGL_WATCH(BarrierWithWaitList);
  CLGL_WATCH(ReleaseGLObjects);
  CLGL_WATCH(SVMFree);
  CLGL_WATCH(SVMMemcpy);
  CLGL_WATCH(SVMMemFill);
  CLGL_WATCH(SVMMap);
  CLGL_WATCH(SVMUnmap);
  CLGL_WATCH(SVMMigrateMem);
#undef CLGL_WATCH
}

}  // namespace clgl::reference
