#pragma once

#include <string_view>
#include <utility>

namespace clgl {

// The parts of Family.Behaviour[/case][/winsys]. One that is absent is empty.
struct TestName {
  std::string_view family;
  std::string_view behaviour;
  std::string_view test_case;
  std::string_view winsys;
};

TestName split_test_name(std::string_view name);

}  // namespace clgl
