#pragma once

#include <array>
#include <string_view>

namespace clgl::findings {

// `portability` is for what is legal, and fails on some driver.
enum class Severity { error, portability };
constexpr std::array<std::string_view, 2> names_of(Severity) { return {"error", "portability"}; }

}  // namespace clgl::findings
