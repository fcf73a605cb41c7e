#include "results/test_name.hpp"

#include <tuple>

#include "catalogue/winsys.hpp"

namespace clgl {

TestName split_test_name(std::string_view name) {
  TestName parts;
  if (const auto slash = name.rfind('/');
      slash != std::string_view::npos && from_name<Winsys>(name.substr(slash + 1))) {
    parts.winsys = name.substr(slash + 1);
    name = name.substr(0, slash);
  }
  std::tie(name, parts.test_case) = cut_at(name, '/');
  std::tie(parts.family, parts.behaviour) = cut_at(name, '.');
  return parts;
}

}  // namespace clgl
