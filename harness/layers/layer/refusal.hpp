// Inside a layer an error is an exception. `error_code_of` and `created` turn it into a code at the entry point.
#pragma once

#include <CL/cl.h>

#include <cstdio>
#include <exception>
#include <new>
#include <string>

namespace clgl::reference {

struct Refusal {
  cl_int code;
};

inline void diagnose(const std::string& mistake) { std::fprintf(stderr, "clgl reference: %s\n", mistake.c_str()); }

[[noreturn]] inline void refuse(cl_int code, const std::string& mistake) {
  diagnose(mistake);
  throw Refusal{code};
}

inline void require(bool condition, cl_int code) {
  if (!condition) throw Refusal{code};
}

inline void check(cl_int status) { require(status == CL_SUCCESS, status); }

// Calls a function whose last parameter is `errcode_ret`.
template <class Function, class... Arguments>
auto checked(Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto result = function(arguments..., &status);
  check(status);
  return result;
}

template <class Body>
cl_int error_code_of(Body body) {
  try {
    body();
    return CL_SUCCESS;
  } catch (const Refusal& refusal) {
    return refusal.code;
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception& error) {
    diagnose(error.what());
    return CL_OUT_OF_RESOURCES;
  }
}

template <class Body>
auto created(cl_int* error, Body body) {
  decltype(body()) handle = nullptr;
  const cl_int status = error_code_of([&] { handle = body(); });
  if (error) *error = status;
  return handle;
}

// What an entry point that makes a handle returns for an error.
inline std::nullptr_t failure(cl_int code, cl_int* error) {
  if (error) *error = code;
  return nullptr;
}

}  // namespace clgl::reference
