#pragma once

#include <optional>
#include <string>

#include "catalogue/route_name.hpp"

namespace clgl {

// What a test's name is made of, besides its window system.
struct TestParts {
  std::string family;
  std::string behaviour;
  std::string test_case;  // empty for a test without cases

  // Family.Behaviour, which all the tests of one CLGL_TEST have in common.
  std::string declaration() const;
  // Behaviour[/case][/winsys]
  std::string name_in_family(std::optional<Winsys> winsys) const;
  // Family.Behaviour[/case][/winsys]
  std::string name(std::optional<Winsys> winsys) const;

  // Of the same test body on that route.
  TestParts by(RouteName route) const;

  bool operator==(const TestParts&) const = default;
};

}  // namespace clgl
