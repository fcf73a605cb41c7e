#include "results/calls.hpp"

#include <fmt/ranges.h>

namespace clgl {

std::string to_string(const Call& call) {
  std::vector<std::string> arguments;
  for (const auto& [name, value] : call.arguments) arguments.push_back(fmt::format("{} = {}", name, value));
  const std::string ending = !call.result ? " did not return" : call.result->empty() ? "" : " -> " + *call.result;
  return fmt::format("{}({}){}", call.function, fmt::join(arguments, ", "), ending);
}

}  // namespace clgl
