#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "results/calls.hpp"
#include "trace/invocation.hpp"

namespace clgl::trace {

// CL_MEM_DEVICE_HANDLE_LIST_KHR, on whose name headers differ.
inline constexpr std::intptr_t device_handle_list = 0x2051;

// A number or an enumerator as C has it, by name where it has one.
std::string number_in_words(const khronos::Parameter& parameter, Value value);

// "mem" for cl_mem. Empty for a type that is no handle.
std::string_view kind_of_handle(std::string_view type);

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
  std::string memory_properties(const std::uint64_t* list);

  std::map<std::int64_t, std::string> handles_;
  std::map<std::string, int> handles_of_a_kind_;
};

}  // namespace clgl::trace
