#include <cstring>
#include <map>
#include <tuple>
#include <utility>

#include "faults/mutants/mutants.hpp"

namespace clgl::reference {
namespace {

enum class Change { code, bent, zero, empty };

struct Mutation {
  Change change = Change::code;
  cl_int from = 0;  // a code, or the name of a query
  cl_int to = 0;
} mutation;

std::optional<cl_int> value_named(std::string_view name) {
  static const std::map<std::string_view, long long> values{
#include "values.inc"
  };
  const auto found = values.find(name);
  return found != values.end() ? std::optional(static_cast<cl_int>(found->second)) : std::nullopt;
}

cl_int mutated(cl_int code) { return mutation.change == Change::code && code == mutation.from ? mutation.to : code; }

// Each query ends with these four parameters.
void change_the_answer(cl_uint name, std::size_t capacity, void* value, std::size_t* size) {
  if (name != static_cast<cl_uint>(mutation.from)) return;
  if (mutation.change == Change::empty && size != nullptr) *size = 0;
  if (value == nullptr || capacity == 0) return;
  if (mutation.change == Change::bent) *static_cast<unsigned char*>(value) ^= 1;
  if (mutation.change == Change::zero) std::memset(value, 0, capacity);
}

template <std::size_t from_the_end, class Tuple>
auto& last(Tuple& tuple) {
  return std::get<std::tuple_size_v<Tuple> - 1 - from_the_end>(tuple);
}

template <auto entry, class Result, class... Parameters>
Result CL_API_CALL mutated_call(Parameters... parameters) {
  std::tuple<Parameters...> arguments(parameters...);
  using Last = std::remove_reference_t<decltype(last<0>(arguments))>;
  if constexpr (std::is_same_v<Result, cl_int>) {
    const cl_int code = (next.*entry)(parameters...);
    if constexpr (std::is_same_v<Last, std::size_t*> && sizeof...(Parameters) >= 5) {
      if (code == CL_SUCCESS)
        change_the_answer(last<3>(arguments), last<2>(arguments), last<1>(arguments), last<0>(arguments));
    }
    return mutated(code);
  } else if constexpr (std::is_same_v<Last, cl_int*>) {
    cl_int code = CL_SUCCESS;
    cl_int* const errcode_ret = std::exchange(last<0>(arguments), &code);
    const Result made = std::apply(next.*entry, arguments);
    if (errcode_ret != nullptr) *errcode_ret = mutated(code);
    return mutated(code) == CL_SUCCESS ? made : nullptr;
  } else {
    return (next.*entry)(parameters...);
  }
}

template <auto entry, class Result, class... Parameters>
bool mutate(Result(CL_API_CALL*& slot)(Parameters...)) {
  slot = mutated_call<entry, Result, Parameters...>;
  return true;
}

bool mutate_call_named(Table& table, std::string_view call) {
#define CLGL_ENTRY_POINT(name) \
  if (call == #name) return mutate<&Table::name>(table.name);
#include "entry_points.inc"
#undef CLGL_ENTRY_POINT
  return false;
}

}  // namespace

bool plant_mechanical_mutant(Table& table, std::string_view name) {
  static const std::map<std::string_view, Change> changes{
      {"bent", Change::bent}, {"zero", Change::zero}, {"empty", Change::empty}};
  const auto first = name.find(':');
  const auto second = name.rfind(':');
  if (first == second) return false;
  const auto from = value_named(name.substr(first + 1, second - first - 1));
  const auto to = value_named(name.substr(second + 1));
  const auto change = changes.find(name.substr(second + 1));
  if (!from || (!to && change == changes.end())) return false;
  mutation = {to ? Change::code : change->second, *from, to.value_or(0)};
  return mutate_call_named(table, name.substr(0, first));
}

}  // namespace clgl::reference
