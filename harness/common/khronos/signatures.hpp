#pragma once

#include <string_view>
#include <vector>

namespace clgl::khronos {

struct Parameter {
  std::string_view type;  // as in "const cl_event*"
  std::string_view name;
};

struct Signature {
  std::string_view name;
  std::string_view result;
  std::vector<Parameter> parameters;
};

// Of an OpenCL function, or one of GL's core profile. Null for any other.
const Signature* signature_of(std::string_view function);

}  // namespace clgl::khronos
