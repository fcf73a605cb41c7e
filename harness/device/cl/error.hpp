#pragma once

#include <stdexcept>
#include <string>

#include "cl/api.hpp"

namespace clgl::cl {

// "CL_INVALID_VALUE", or "error -9999" for a code that the specification does not list.
std::string error_name(cl_int code);

class Error : public std::runtime_error {
 public:
  Error(const std::string& call, cl_int code, const std::string& explanation = "");
  const std::string& call() const { return call_; }
  cl_int code() const { return code_; }

 private:
  std::string call_;
  cl_int code_;
};

// Throws an Error that names this thread's last call.
void check(cl_int status);

// What to pass as errcode_ret. It is one variable for each thread, and holds `errcode_unset` until the driver sets it.
cl_int* errcode();
cl_int last_errcode();
inline constexpr cl_int errcode_unset = 0x7eadc0de;

}  // namespace clgl::cl
