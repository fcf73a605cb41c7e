#pragma once

#include <CL/cl_icd.h>

#include <type_traits>

#include "cl/hooks.hpp"

namespace clgl::cl {

// The ICD loader's exports, loaded at the first use. What an old loader lacks is null.
const cl_icd_dispatch& entry_points();

// An extension function as the platform hands it out, or null. It can differ from the loader's export.
void* extension_function(cl_platform_id platform, const char* name);

// Takes the extension functions that the loader does not export from the platform. Call it before starting threads.
void load_extension_functions(cl_platform_id platform);

[[noreturn]] void throw_missing_entry_point(const char* name);

template <class Pointer>
struct EntryPoint;

// Called like the OpenCL function of the same name. An error can then name the call.
template <class Result, class... Parameters>
struct EntryPoint<Result(CL_API_CALL*)(Parameters...)> {
  using Pointer = Result(CL_API_CALL*)(Parameters...);

  Pointer cl_icd_dispatch::*member;
  const char* name;
  Pointer route = nullptr;  // the address that via() found; applications know it by this name

  bool is_exported() const { return entry_points().*member != nullptr; }

  // The same function, by the address that the platform gives for it.
  EntryPoint via(cl_platform_id platform) const {
    void* address = extension_function(platform, name);
    if (address == nullptr) throw_missing_entry_point(name);
    return {member, name, reinterpret_cast<Pointer>(address)};
  }

  Result operator()(Parameters... arguments) const {
    const Pointer function = route != nullptr ? route : entry_points().*member;
    if (function == nullptr) throw_missing_entry_point(name);
    const CallInProgress call(name);
    return function(arguments...);
  }
};

}  // namespace clgl::cl

// Inside namespace clgl these hide the declarations of the OpenCL headers, so a call reads as usual and nothing links
// to the loader.
namespace clgl {
#define CLGL_ENTRY_POINT(name) \
  inline constexpr cl::EntryPoint<decltype(cl_icd_dispatch::name)> name{&cl_icd_dispatch::name, #name};
#include "cl/entry_points.inc"
#undef CLGL_ENTRY_POINT
}  // namespace clgl
