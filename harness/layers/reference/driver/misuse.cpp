// Looks at every command for two mistakes: a shared object that is not acquired, and a fence's event outside an
// acquire.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "layer/queries.hpp"
#include "layer/refusal.hpp"
#include "reference/driver/driver.hpp"
#include "reference/driver/records.hpp"

namespace clgl::reference {
namespace {

// The shared objects that are set as arguments of kernels.
class KernelArguments {
 public:
  void set(cl_kernel kernel, cl_uint index, const std::shared_ptr<SharedObject>& shared) {
    const std::scoped_lock lock(mutex_);
    if (shared || by_kernel_.contains(kernel)) by_kernel_[kernel][index] = shared;
  }

  void forget(cl_kernel kernel) {
    const std::scoped_lock lock(mutex_);
    by_kernel_.erase(kernel);
  }

  std::map<cl_uint, std::weak_ptr<SharedObject>> of(cl_kernel kernel) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_kernel_.find(kernel);
    if (found == by_kernel_.end()) return {};
    return found->second;
  }

 private:
  std::mutex mutex_;
  std::map<cl_kernel, std::map<cl_uint, std::weak_ptr<SharedObject>>> by_kernel_;
};

KernelArguments& kernel_arguments() {
  static KernelArguments& all = *new KernelArguments;
  return all;
}

cl_int CL_API_CALL set_kernel_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  const cl_int status = next.clSetKernelArg(kernel, index, size, value);
  if (status != CL_SUCCESS) return status;
  cl_mem memory = nullptr;
  if (value && size == sizeof memory) std::memcpy(&memory, value, size);
  kernel_arguments().set(kernel, index, shared_object_behind(memory));
  return status;
}

// Any release forgets: that may miss a mistake, but never blames a later kernel at the same address.
cl_int CL_API_CALL release_kernel(cl_kernel kernel) {
  kernel_arguments().forget(kernel);
  return next.clReleaseKernel(kernel);
}

// The specification has no error for this, so the command goes ahead on whatever the object last held.
void report_if_unacquired(const char* call, const std::shared_ptr<SharedObject>& shared) {
  if (!shared || shared->acquired) return;
  diagnose(fmt::format("{} uses {}, which is not acquired", call, to_string(shared->object)));
}

void look_at(const char* /*call*/, const auto& /*other_argument*/) {}
void look_at(const char* call, cl_mem memory) { report_if_unacquired(call, shared_object_behind(memory)); }
void look_at(const char* call, cl_kernel kernel) {
  for (const auto& [index, shared] : kernel_arguments().of(kernel)) report_if_unacquired(call, shared.lock());
}

// The count of a wait list stands just before it.
template <class Second, class... Rest>
WaitList wait_list_in(auto first, Second second, Rest... rest) {
  if constexpr (std::is_same_v<Second, const cl_event*>) {
    return second ? WaitList(second, first) : WaitList();
  } else {
    return wait_list_in(second, rest...);
  }
}

template <auto entry, class Result, class... Arguments>
void watch_command(Table& table, const char* name, Result(CL_API_CALL* command)(Arguments...)) {
  static const auto unwatched = command;
  static const char* const call = name;
  table.*entry = [](Arguments... arguments) -> Result {
    const WaitList wait_list = wait_list_in(arguments...);
    if (std::any_of(wait_list.begin(), wait_list.end(), is_fence_event)) {
      diagnose(fmt::format("{} waits for the event of a GL fence, which only an acquire may do", call));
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
  table.clReleaseKernel = release_kernel;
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
