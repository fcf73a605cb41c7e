#include "trace/recorder.hpp"

#include <CL/cl_ext.h>

#include <array>
#include <mutex>

#include "cl/hooks.hpp"
#include "gl/context.hpp"
#include "gl/objects.hpp"
#include "results/call_log.hpp"
#include "trace/scribe.hpp"
#include "trace/words.hpp"

namespace clgl::trace {
namespace {

// The calls in words, for a report.
class Logger {
 public:
  explicit Logger(const fs::path& folder) : log_(folder) {}

  struct Begun {
    std::size_t number;
    Call call;
  };

  Begun began(const Invocation& invocation) {
    const std::lock_guard lock(mutex_);
    thread_local const int thread = ++threads_;
    Call call = words_.before(invocation.function, invocation.arguments);
    call.thread = thread;
    return {log_.began(call), call};
  }

  void returned(Begun begun, const Invocation& invocation, Value result) {
    const std::lock_guard lock(mutex_);
    words_.add_outcome(begun.call, invocation.function, invocation.arguments, result);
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
Logger* logger = nullptr;
Scribe* scribe = nullptr;

// One call, from its beginning to its return.
class Followed {
 public:
  Followed(const Invocation& call, bool by_address) : call_(call) {
    if (logger != nullptr) logged_ = logger->began(call);
    if (scribe != nullptr) step_ = scribe->began(call, by_address);
  }

  void returned(Value result) {
    if (logged_) logger->returned(std::move(*logged_), call_, result);
    if (step_) scribe->returned(*step_, call_, result);
  }

 private:
  Invocation call_;
  std::optional<Logger::Begun> logged_;
  std::optional<std::size_t> step_;
};

template <auto member>
struct ByAddress;

template <class Slot>
constexpr bool is_by_address = false;
template <auto member>
constexpr bool is_by_address<ByAddress<member>> = true;

// Stands in for one function. `Slot` is a type of its own for each.
template <class Slot, class Result, class... Parameters>
struct StandIn {
  static inline Result(CL_API_CALL* real)(Parameters...) = nullptr;
  static inline const khronos::Signature* signature = nullptr;

  static Result CL_API_CALL call(Parameters... parameters) {
    const std::array<Value, sizeof...(Parameters)> arguments{Value(parameters)...};
    Followed followed({*signature, arguments}, is_by_address<Slot>);
    if constexpr (std::is_void_v<Result>) {
      real(parameters...);
      followed.returned(Value(0));
    } else {
      const Result result = real(parameters...);
      followed.returned(Value(result));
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

template <class Pointer, class Owner>
Pointer type_of_member(Pointer Owner::* /*member*/) {
  return nullptr;
}

template <auto member>
void* recorded_address(void* address, const char* name) {
  auto function = reinterpret_cast<decltype(type_of_member(member))>(address);
  stand_in_for<ByAddress<member>>(function, name);
  return reinterpret_cast<void*>(function);
}

// The functions that have no place in the table, but that a program can call by their addresses.
struct OutsideTheTable {
  clEnqueueAcquireExternalMemObjectsKHR_fn acquire;
  clEnqueueReleaseExternalMemObjectsKHR_fn release;
};

// A function that is called by the address that the platform gives would pass the table by.
void* CL_API_CALL address_for_platform(cl_platform_id platform, const char* wanted) {
  void* address = recorded_table.clGetExtensionFunctionAddressForPlatform(platform, wanted);
#define CLGL_ENTRY_POINT(name) \
  if (wanted == std::string_view(#name)) return recorded_address<&cl_icd_dispatch::name>(address, #name);
#include "cl/entry_points.inc"
#undef CLGL_ENTRY_POINT
  if (wanted == std::string_view("clEnqueueAcquireExternalMemObjectsKHR"))
    return recorded_address<&OutsideTheTable::acquire>(address, wanted);
  if (wanted == std::string_view("clEnqueueReleaseExternalMemObjectsKHR"))
    return recorded_address<&OutsideTheTable::release>(address, wanted);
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

void stand_between() {
  if (cl::hooks.table == record_cl) return;
  table_below = std::exchange(cl::hooks.table, record_cl);
  gl::after_each_load(record_gl);
}

}  // namespace

void record_calls(const fs::path& folder) {
  logger = new Logger(folder);
  stand_between();
}

void record_exactly(const fs::path& file) {
  notes::listener = scribe = new Scribe(file);
  cl::hooks.checked = [] { scribe->checked_status(cl::last_call(), std::array<std::int32_t, 1>{CL_SUCCESS}); };
  stand_between();
}

void note_failure() {
  if (logger != nullptr) logger->failed();
  if (scribe != nullptr) scribe->failed();
}

}  // namespace clgl::trace
