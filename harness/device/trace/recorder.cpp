#include "trace/recorder.hpp"

#include <array>
#include <atomic>
#include <mutex>

#include "cl/hooks.hpp"
#include "gl/context.hpp"
#include "gl/objects.hpp"
#include "results/call_log.hpp"
#include "trace/words.hpp"

namespace clgl::trace {
namespace {

class Recorder {
 public:
  explicit Recorder(const fs::path& folder) : log_(folder) {}

  struct Begun {
    std::size_t number;
    Call call;
  };

  Begun began(const khronos::Signature& function, std::span<const Value> arguments) {
    const std::lock_guard lock(mutex_);
    thread_local const int thread = ++threads_;
    Call call = words_.before(function, arguments);
    call.thread = thread;
    return {log_.began(call), call};
  }

  void returned(Begun begun, const khronos::Signature& function, std::span<const Value> arguments, Value result) {
    const std::lock_guard lock(mutex_);
    words_.add_outcome(begun.call, function, arguments, result);
    log_.returned(begun.number, begun.call);
  }

  void failed() {
    const std::lock_guard lock(mutex_);
    log_.failed();
  }

 private:
  std::mutex mutex_;
  CallLog log_;
  Words words_;
  int threads_ = 0;
};

// Never destroyed, because calls go on while the process ends.
Recorder* recorder = nullptr;

// Stands in for one function. `Slot` is a type of its own for each.
template <class Slot, class Result, class... Parameters>
struct StandIn {
  static inline Result(CL_API_CALL* real)(Parameters...) = nullptr;
  static inline const khronos::Signature* signature = nullptr;

  static Result CL_API_CALL call(Parameters... parameters) {
    const std::array<Value, sizeof...(Parameters)> arguments{Value(parameters)...};
    auto begun = recorder->began(*signature, arguments);
    if constexpr (std::is_void_v<Result>) {
      real(parameters...);
      recorder->returned(std::move(begun), *signature, arguments, Value(0));
    } else {
      const Result result = real(parameters...);
      recorder->returned(std::move(begun), *signature, arguments, Value(result));
      return result;
    }
  }
};

template <class Slot, class Result, class... Parameters>
void stand_in_for(Result(CL_API_CALL*& function)(Parameters...), const char* name) {
  using Ours = StandIn<Slot, Result, Parameters...>;
  Ours::signature = khronos::signature_of(name);
  if (function == nullptr || function == Ours::call || Ours::signature == nullptr) return;
  Ours::real = std::exchange(function, Ours::call);
}

void record_gl() {
#define CLGL_GL_FUNCTION(name) \
  stand_in_for<std::integral_constant<decltype(&glad_##name), &glad_##name>>(glad_##name, #name);
#include "gl_functions.inc"
#undef CLGL_GL_FUNCTION
}

cl_icd_dispatch (*table_below)(const cl_icd_dispatch&) = nullptr;
cl_icd_dispatch recorded_table;

template <auto member>
struct ByAddress;

template <auto member>
void* recorded_address(void* address, const char* name) {
  auto function = reinterpret_cast<std::remove_reference_t<decltype(recorded_table.*member)>>(address);
  stand_in_for<ByAddress<member>>(function, name);
  return reinterpret_cast<void*>(function);
}

// A function that is called by the address that the platform gives would pass the table by.
void* CL_API_CALL address_for_platform(cl_platform_id platform, const char* wanted) {
  void* address = recorded_table.clGetExtensionFunctionAddressForPlatform(platform, wanted);
#define CLGL_ENTRY_POINT(name) \
  if (wanted == std::string_view(#name)) return recorded_address<&cl_icd_dispatch::name>(address, #name);
#include "cl/entry_points.inc"
#undef CLGL_ENTRY_POINT
  return address;
}

template <auto member>
struct ByExport;

cl_icd_dispatch record_cl(const cl_icd_dispatch& loader) {
  recorded_table = table_below != nullptr ? table_below(loader) : loader;
#define CLGL_ENTRY_POINT(name) stand_in_for<ByExport<&cl_icd_dispatch::name>>(recorded_table.name, #name);
#include "cl/entry_points.inc"
#undef CLGL_ENTRY_POINT
  cl_icd_dispatch table = recorded_table;
  if (table.clGetExtensionFunctionAddressForPlatform != nullptr)
    table.clGetExtensionFunctionAddressForPlatform = address_for_platform;
  return table;
}

}  // namespace

void record_calls(const fs::path& folder) {
  recorder = new Recorder(folder);
  table_below = std::exchange(cl::hooks.table, record_cl);
  gl::after_each_load(record_gl);
}

void note_failure() {
  if (recorder != nullptr) recorder->failed();
}

}  // namespace clgl::trace
