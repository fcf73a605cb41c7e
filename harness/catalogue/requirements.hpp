#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalogue/needs.hpp"

namespace clgl {

enum class Strength { must, may };
constexpr std::array<std::string_view, 2> names_of(Strength) { return {"must", "may"}; }

// A row of suites/requirements.tsv.
struct Requirement {
  std::string id;
  std::string area;
  std::vector<Need> needs;
  Strength strength = Strength::must;
  std::string source;
  std::string text;
  bool answered_by_loader = false;  // the ICD loader replies before any driver sees the call
  std::string gap;                  // why no test has checked it on a device

  // Of the depth, MSAA and EGL-image extensions, which the suite does not cover yet.
  bool is_postponed() const { return gap.starts_with("Not yet covered"); }
};

std::span<const Requirement> requirements();
const Requirement* find_requirement(std::string_view id);

}  // namespace clgl
