#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <type_traits>

#include "khronos/signatures.hpp"
#include "results/calls.hpp"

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

  std::int64_t bits = 0;
  double real = 0;
};

// Puts calls into words. Handles get names such as mem3, so that no address is shown and two runs read alike.
class Words {
 public:
  Call before(const khronos::Signature& function, std::span<const Value> arguments);
  // Adds the result, and what the call wrote through its pointers.
  void add_outcome(Call& call, const khronos::Signature& function, std::span<const Value> arguments, Value result);

 private:
  std::string scalar(const khronos::Parameter& parameter, Value value);
  std::string input(const khronos::Signature& function, std::span<const Value> arguments, std::size_t index);
  std::string handle(std::string_view type, std::int64_t bits);
  std::string new_handle(std::string_view type, std::int64_t bits);
  std::string properties(const std::intptr_t* list);

  std::map<std::int64_t, std::string> handles_;
  std::map<std::string, int> handles_of_a_kind_;
};

}  // namespace clgl::trace
