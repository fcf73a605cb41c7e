#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "khronos/signatures.hpp"

namespace clgl::trace {

// An argument or a result, whose type the function's signature knows.
struct Value {
  template <class T>
  explicit Value(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      real = value;
    } else if constexpr (std::is_pointer_v<T>) {
      bits = reinterpret_cast<std::intptr_t>(value);
    } else {
      bits = static_cast<std::int64_t>(value);
    }
  }

  template <class T>
  const T* as_pointer_to() const {
    return reinterpret_cast<const T*>(static_cast<std::intptr_t>(bits));
  }
  std::size_t as_size() const { return static_cast<std::size_t>(bits); }

  std::int64_t bits = 0;
  double real = 0;
};

// A call, while its arguments can still be read.
struct Invocation {
  const khronos::Signature& function;
  std::span<const Value> arguments;

  std::optional<Value> find(std::string_view parameter) const {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (function.parameters[i].name == parameter) return arguments[i];
    }
    return std::nullopt;
  }
  // Zero if the function has no such parameter.
  Value operator[](std::string_view parameter) const { return find(parameter).value_or(Value(0)); }

  bool is_gl() const { return function.name.starts_with("gl"); }
  bool name_has(std::string_view part) const { return function.name.find(part) != std::string_view::npos; }
};

// "cl_event" for "const cl_event*".
inline std::string_view pointee_of(std::string_view type) {
  if (type.starts_with("const ")) type.remove_prefix(6);
  return type.substr(0, type.size() - 1);
}

}  // namespace clgl::trace
