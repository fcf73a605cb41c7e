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

// What comes before the first separator and what comes after it. Without a separator, all comes before.
std::pair<std::string_view, std::string_view> cut_at(std::string_view text, char separator);

}  // namespace clgl
