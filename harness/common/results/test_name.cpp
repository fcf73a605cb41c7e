#include "results/test_name.hpp"

namespace clgl {

TestParts parts_from_name(std::string_view name, std::optional<Winsys> winsys) {
  const std::string ending = winsys ? '/' + std::string(name_of(*winsys)) : "";
  if (name.ends_with(ending)) name.remove_suffix(ending.size());
  const auto [declaration, test_case] = cut_at(name, '/');
  const auto [family, behaviour] = cut_at(declaration, '.');
  return {std::string(family), std::string(behaviour), std::string(test_case)};
}

}  // namespace clgl
