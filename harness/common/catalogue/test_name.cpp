#include "catalogue/test_name.hpp"

namespace clgl {

std::string TestParts::declaration() const { return family + '.' + behaviour; }

std::string TestParts::name_in_family(std::optional<Winsys> winsys) const {
  std::string text = behaviour;
  if (!test_case.empty()) text.append("/").append(test_case);
  if (winsys) text.append("/").append(name_of(*winsys));
  return text;
}

TestParts TestParts::by(RouteName route) const {
  return {std::string(family_prefix(route)) + family, behaviour, test_case};
}

std::string TestParts::name(std::optional<Winsys> winsys) const { return family + '.' + name_in_family(winsys); }

}  // namespace clgl
